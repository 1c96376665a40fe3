// Synthetic pages that no preset fits, for calibration.

import * as editors from "./editors.js";
import { answer, arrow, each, escape, icon, link, menu, when } from "./markup.js";

const common = {
  conversation: (id) => `/t/${id}`,
  account: "<div>我的账号</div>",
  wall: "<button>登录</button>",
  challenge: '<div role="dialog">请完成安全验证<iframe src="/frame/captcha"></iframe></div>',
};
const cite = (source, number) => `<sup>${link({ ...source, title: number })}</sup>`;

/** Nothing but hashed classes. The stop control is its only sign of work. */
export const redesigned = {
  ...common,
  editor: (host) => editors.lexical(host, { class: "_7c1e9a2", role: "textbox" }),
  question: (text) => `<div class="_b40d11f _91aa3c0"><div class="_e5f2a77">${text}</div></div>`,
  controls: (page) => `
    <button class="_3fa81bc" data-act="deep" aria-pressed="${page.deep}">深度思考</button>
    ${
      page.busy
        ? `<button class="_a09d5e1" aria-label="停止生成">${icon(arrow)}</button>`
        : `<button class="_c77b2f4" aria-label="发送" data-act="send" ${when(!page.ready, "disabled")}>${icon(arrow)}</button>`
    }`,
  turn: (turn) => `<div class="_b40d11f _5d02e8b">
    ${when(turn.thinking, `<div class="_0be47d3"><div>思考过程</div><div class="_68c1f0a">${escape(turn.thinking)}</div></div>`)}
    <div class="_f19c6d5">${answer(turn, cite)}</div>
    ${when(turn.sources.length, `<div class="_2d8e4b9"><div>参考来源</div>${each(turn.sources, link)}</div>`)}
    ${when(turn.done, `<div class="_84ab07e row"><button>复制</button>${each(turn.chips, (chip) => `<div>${escape(chip)}</div>`)}</div>`)}
    </div>`,
};

/** Enter does not send, the switch has an unusual name, and the turn tells its own state. */
export const unseen = {
  ...common,
  enterSends: false,
  editor: (host) => editors.textarea(host, { class: "Box_field__x9Qz1", placeholder: "问点什么" }),
  question: (text) => `<article class="Line_line__p0Lk2" data-from="me">${text}</article>`,
  controls: (page) => `
    <div class="Knob_knob__u7Hn4" role="switch" data-act="deep" aria-checked="${page.deep}">多想一会儿</div>
    <button class="Box_go__r2Wd8" aria-label="发送" data-act="send" ${when(!page.ready, "disabled")}>${icon(arrow)}</button>`,
  turn: (turn) => `<article class="Line_line__p0Lk2" data-from="bot" aria-busy="${!turn.done}">
    ${when(turn.thinking, `<aside class="Line_musing__b5Tc7">${escape(turn.thinking)}</aside>`)}
    <section class="Line_words__m3Vy6">${answer(turn, cite)}</section>
    ${when(turn.sources.length, `<ol class="Line_reading__k8Js5" aria-label="延伸阅读">${each(turn.sources, (source) => `<li>${link(source)}</li>`)}</ol>`)}
    ${when(
      turn.done,
      each(turn.chips, (chip) => `<button>${escape(chip)}</button>`),
    )}</article>`,
};

const sendOrStop = (page) =>
  page.busy
    ? `<button aria-label="Stop">${icon(arrow)}</button>`
    : `<button aria-label="Send" data-act="send" ${when(!page.ready, "disabled")}>${icon(arrow)}</button>`;

/**
 * Menus with no roles, which ignore Escape. The button shows the choice, the mode that thinks has
 * only a model's name, and the search switch is a plain button.
 */
export const menus = {
  ...redesigned,
  ignoresEscape: true,
  controls: (page) => `
    <div class="_d41c8aa pointer" data-act="menu">${page.other ? "Nova 2 (写作)" : page.deep ? "Nova 3+" : "极速"}</div>
    ${menu(page, "modes", "", [
      ["quick", "极速<div>日常问答</div>", 'class="_9be20c4"'],
      ["other", "Nova 2 (写作)<div>长文</div>", 'class="_9be20c4"'],
      ["forbidden", "Nova Max<div>升级后可用</div>", 'class="_9be20c4"'],
      ["think", "Nova 3+<div>难题</div>", 'class="_9be20c4"'],
    ])}
    <button class="_3fa81bc ${when(page.search, "is-active")}" data-act="search">联网</button>
    <button class="_3fa81bc" data-act="forbidden">深度研究</button>
    ${sendOrStop(page)}`,
};

/** Buttons that never change, so each state shows only in its open menu. Search is in another. */
export const ticked = {
  ...redesigned,
  controls: (page) => `
    <button aria-haspopup="menu" aria-label="Tools" data-act="tools">＋</button>
    ${menu(page, "tools", 'role="menu"', [
      ["forbidden", "Deep research", 'role="menuitem"'],
      ["search", "Web search", `role="menuitemcheckbox" aria-checked="${page.search}"`],
      ["forbidden", "Delete chat", 'role="menuitem"'],
    ])}
    <button aria-haspopup="listbox" aria-label="Style" data-act="menu">⚙</button>
    ${menu(page, "modes", 'role="listbox"', [
      ["quick", "Instant", `role="option" aria-selected="${!page.deep}"`],
      ["think", "Thinking", `role="option" aria-selected="${page.deep}"`],
    ])}
    ${sendOrStop(page)}`,
};

const radio = (act, on, words) => `<label class="radio ${when(on, "is-active")}">
  <input type="radio" data-act="${act}" ${when(on, "checked")} style="position: absolute; opacity: 0"><span>${words}</span></label>`;
const toggle = (
  act,
  on,
  words,
) => `<div><button role="switch" aria-checked="${on}" data-act="${act}"
  style="width: 40px; height: 20px"></button><span>${words}</span></div>`;

/** As component libraries build them: hidden radio inputs, and switches with their words outside. */
export const radios = {
  ...redesigned,
  controls: (page) =>
    radio("quick", !page.deep, "快速回答") +
    radio("think", page.deep, "深度思考") +
    toggle("forbidden", false, "深度研究") +
    toggle("search", page.search, "联网搜索") +
    sendOrStop(page),
};
