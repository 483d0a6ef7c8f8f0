// Entries that have scrolled away are packed into blocks, which the browser skips while they are out
// of sight. A new entry then costs it about as much in a long feed as in a short one.
const BLOCK = 25;

export function packFar(feed) {
  const loose = [...feed.children].filter((child) => child.matches(".entry") && !child.contains(document.activeElement));
  const far = loose.slice(0, loose.findLastIndex((entry) => entry.getBoundingClientRect().bottom < 0) + 1);
  if (far.length < BLOCK) return;
  const blocks = [];
  for (const entry of far) {
    const last = blocks.at(-1);
    if (entry.previousElementSibling !== last || last.children.length === BLOCK) {
      blocks.push(feed.insertBefore(Object.assign(document.createElement("div"), { className: "far" }), entry));
    }
    blocks.at(-1).append(entry);
  }
  // A block that is skipped keeps its height, so nothing jumps when it is scrolled to.
  const heights = blocks.map((block) => block.getBoundingClientRect().height);
  blocks.forEach(({ style }, at) => Object.assign(style, { contentVisibility: "auto", containIntrinsicBlockSize: `auto ${heights[at]}px` }));
}
