/**
 * Copies a field's text. Plain http has no clipboard API, so the older command goes first.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {Promise<boolean>} when false, the text is left selected to be copied by hand
 */
export async function copyField(field) {
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  if (document.execCommand("copy")) return true;
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return false;
  }
}
