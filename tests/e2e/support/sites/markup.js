import { Marked } from "marked";

export const escape = (text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

export const when = (condition, html) => (condition ? html : "");

export const each = (items, show) => items.map((item, index) => show(item, index + 1)).join("");

export const icon = (shape, attributes = "") =>
  `<svg width="20" height="20" viewBox="0 0 20 20" ${attributes}>${shape}</svg>`;

export const arrow = '<path d="M8.3 1L1 9h5v9h5V9h5z"></path>';

export const link = (source) => `<a href="${escape(source.url)}">${escape(source.title)}</a>`;

/** The open menu `name`, whose items are each `[act, html, attributes]`. */
export const menu = (page, name, attributes, items) =>
  when(
    page.menu === name,
    `<div class="menu" ${attributes}>${each(
      items.filter(Boolean),
      ([act, html, more]) => `<div data-act="${act}" ${more}>${html}</div>`,
    )}</div>`,
  );

const marked = new Marked({ renderer: { html: ({ text }) => escape(text) } });

/** The answer so far, with each `[citation:N]` drawn by `cite(source, N)`. */
export function answer(turn, cite) {
  return marked
    .parse(turn.text)
    .replace(/\[citation:(\d+)\]/g, (_, number) => cite(turn.sources[number - 1], number));
}

/** Leaves the children alone if they are right, as a framework would. */
export function draw(element, html) {
  if (element.drawn !== html) element.innerHTML = element.drawn = html;
}
