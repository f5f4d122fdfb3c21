// A line number in the checker's list selects that line in the editor.
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-line]");
  if (!link) return;
  event.preventDefault();
  const editor = document.getElementById("id_text");
  const text = editor.value;
  const upToIt = text.split("\n").slice(0, Number(link.dataset.line));
  const end = upToIt.join("\n").length;
  // Long lines wrap, so the only way to find its height is to measure the text above it.
  editor.value = text.slice(0, end);
  const depth = editor.scrollHeight;
  editor.value = text;
  editor.focus();
  editor.setSelectionRange(end - upToIt.at(-1).length, end);
  editor.scrollTop = depth > editor.clientHeight ? depth - editor.clientHeight / 2 : 0;
});
