// The only uncompressed script of a page. It starts the other modules, which are joined into one.

/**
 * Decode the element at `index` among those of `className`.
 * @param {string} className
 * @param {number} index
 */
export function unpackElement(className, index) {
  const binary = atob(document.getElementsByClassName(className)[index].textContent ?? "");
  const bytes = new Uint8Array(binary.length).map((_, offset) => binary.charCodeAt(offset));
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

unpackElement("clew-viewer", 0).then((textContent) => {
  document.head.append(Object.assign(document.createElement("script"), { textContent }));
});
