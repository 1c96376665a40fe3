// What is done to the drawn page before it is printed as a PDF.

/** Paper cannot scroll, so a table that is too wide is made smaller. */
function shrinkWideTables(): void {
  for (const table of document.querySelectorAll<HTMLElement>(".scroll > table")) {
    const room = (table.parentElement?.clientWidth ?? Infinity) / table.offsetWidth;
    if (room < 1) table.style.setProperty("zoom", String(room));
  }
}

/** A character that no font has would be a box. An emoji is left out, and any other is a "?". */
function replaceMissingCharacters(): void {
  const canvas = new OffscreenCanvas(32, 32).getContext("2d", { willReadFrequently: true });
  if (!canvas) return;
  canvas.font = `20px ${getComputedStyle(document.body).fontFamily}`;
  const drawn = new Map<string, string>();
  const pixelsOf = (character: string) => {
    if (!drawn.has(character)) {
      canvas.clearRect(0, 0, 32, 32);
      canvas.fillText(character, 2, 24);
      drawn.set(character, canvas.getImageData(0, 0, 32, 32).data.join());
    }
    return drawn.get(character);
  };
  const box = pixelsOf("\u{10FFFD}");
  const shown = (character: string) => {
    if (pixelsOf(character) !== box) return character;
    return /[\p{Extended_Pictographic}\p{Emoji_Component}]/u.test(character) ? "" : "?";
  };
  // The browser service has made sure of Latin and of everyday Chinese.
  const checked = (text: string) => text.replace(/[^\s -ÿ\u4e00-\u9fa5]/gu, shown);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    if (node.parentElement?.tagName !== "SCRIPT") node.nodeValue = checked(node.nodeValue ?? "");
  }
  document.title = checked(document.title);
}

/** The browser would carry even a tall block over whole, and leave most of a page empty. */
function letTallBlocksBreak(): void {
  const thirdOfPage = 440;
  for (const block of document.querySelectorAll<HTMLElement>("section, .block"))
    block.classList.add(block.offsetHeight > thirdOfPage ? "tall" : "short");
}

export function fitToPaper(): void {
  replaceMissingCharacters();
  shrinkWideTables();
  letTallBlocksBreak();
}
