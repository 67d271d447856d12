// A classic script in the oldest syntax, since a browser that fails this test may not read the rest.
// Both features came with Safari 15.4, and `findLast` with Chrome 97.
if (!(window.HTMLDialogElement && [].findLast)) {
  document.getElementById("app").remove();
  document.getElementById("too-old").removeAttribute("hidden");
}
