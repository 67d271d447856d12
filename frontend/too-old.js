// A classic script in the oldest syntax, since a browser that fails this test may not read the rest.
// <dialog> came with Safari 15.4, and the `translate` property with Chrome 104.
if (!(window.HTMLDialogElement && [].findLast && CSS.supports("translate", "1px"))) {
  document.getElementById("app").remove();
  document.getElementById("too-old").removeAttribute("hidden");
}
