// The page of a stand-in chat site. tests/e2e/support/chat_site.py serves it.

import * as knownSkins from "./known_skins.js";
import { draw, escape } from "./markup.js";
import * as unknownSkins from "./unknown_skins.js";

const site = JSON.parse(document.querySelector("script[type='application/json']").textContent);
const skin = { ...knownSkins, ...unknownSkins }[site.skin];
const { deep, english, variant } = site;
const page = { deep, english, variant, search: false, menu: null, busy: false, ready: false };
const add = (parent, tag = "div") => parent.appendChild(document.createElement(tag));
const post = (path, body) => fetch(path, { method: "POST", body: JSON.stringify(body) });
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const sidebar = add(document.body, "nav");
const main = add(document.body, "main");
const turns = add(main);
const composer = add(main, "footer");
const editorHost = add(composer);
const controls = add(composer);
let editor;

const setDeep = (deep) =>
  Object.assign(
    page,
    { other: null },
    site.toggle_sticks && { deep },
    !skin.menuStays && { menu: null },
  );
const flipMenu = (name) => (page.menu = page.menu === name ? null : name);
const acts = {
  deep: () => setDeep(!page.deep),
  quick: () => setDeep(false),
  think: () => setDeep(true),
  other: () => Object.assign(page, { other: true, deep: false, menu: null }),
  menu: () => flipMenu("modes"),
  tools: () => flipMenu("tools"),
  search: () => Object.assign(page, { search: !page.search, menu: null }),
  forbidden: () => post("/forbidden"),
  send,
};

/** Redraws only the controls that changed, and leaves no `data-act` for calibration to learn. */
function drawControls() {
  const wanted = document.createElement("div");
  wanted.innerHTML = skin.controls(page);
  const shown = [...controls.children];
  const next = [...wanted.children].map((control) => {
    const drawn = control.outerHTML;
    return shown.find((old) => old.drawn === drawn) ?? Object.assign(control, { drawn });
  });
  for (const control of wanted.querySelectorAll("[data-act]")) {
    const act = acts[control.dataset.act];
    control.removeAttribute("data-act");
    control.addEventListener("click", () => {
      act();
      drawControls();
    });
  }
  for (const old of shown) if (!next.includes(old)) old.remove();
  next.forEach((control, index) => {
    if (!control.isConnected) controls.insertBefore(control, controls.children[index] ?? null);
  });
}

/** Changes `shown` into `wanted` in place, so that a turn's elements last while it grows. */
function morph(shown, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((child, index) => {
    const old = shown.childNodes[index];
    if (!old) return shown.append(child);
    if (old.isEqualNode(child)) return;
    if (old.nodeName !== child.nodeName || old instanceof Text) return old.replaceWith(child);
    for (const name of old.getAttributeNames()) {
      if (!child.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of child.attributes) old.setAttribute(name, value);
    morph(old, child);
  });
  while (shown.childNodes.length > children.length) shown.lastChild.remove();
}

function drawTurn(row, turn) {
  const wanted = document.createElement("div");
  wanted.innerHTML = skin.turn(turn);
  morph(row, wanted);
}

async function waitForPerson() {
  while (!(await (await post("/person")).json())) await sleep(100);
  location.assign("/");
}

function showChallenge(visible) {
  const cover = add(document.body);
  cover.className = "cover";
  draw(cover, skin.challenge);
  if (visible) return waitForPerson();
  cover.className = "";
  cover.firstElementChild.style.display = "none";
}

/** The plan says what to show once so many bytes of the site's stream have come. */
async function send() {
  if (!page.ready || page.busy || site.deaf) return;
  if (!site.logged_in || page.menu) return;
  const text = editor.text();
  editor.clear();
  Object.assign(page, { busy: true, ready: false });
  drawControls();
  draw(add(turns), skin.question(escape(text)));
  const plan = await (await post("/plan", { text, deep: page.deep, search: page.search })).json();
  if (plan.challenge) return showChallenge(true);
  history.pushState(null, "", skin.conversation(plan.turn.id));
  if (plan.views.length > 0) await follow(plan);
  page.busy = false;
  drawControls();
}

async function follow({ turn, views, stream }) {
  const row = add(turns);
  drawTurn(row, turn);
  const reader = (await post(stream, turn.id)).body.getReader();
  let received = 0;
  for (let part; !(part = await reader.read()).done;) {
    received += part.value.length;
    drawTurn(
      row,
      Object.assign(
        turn,
        views.findLast((view) => view.at <= received),
      ),
    );
  }
  drawTurn(row, { ...turn, done: true });
}

function noticeTyping() {
  page.ready = editor.text().trim() !== "";
  drawControls();
}

async function start() {
  if (!site.logged_in) {
    draw(sidebar, skin.wall);
    void waitForPerson();
    if (skin.signIn) return history.replaceState(null, "", skin.signIn);
  } else {
    draw(sidebar, `${skin.account}<a href="/chat/private">${site.other_chat}</a>`);
  }
  if (site.challenge) void showChallenge(site.challenge === "visible");
  if (site.old_turn) {
    draw(add(turns), skin.question("上一个问题"));
    drawTurn(add(turns), { ...site.old_turn, done: true });
  }
  draw(add(main, "small"), '内容由 AI 生成 <a href="https://terms.example/">用户协议</a>');
  drawControls();
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || skin.ignoresEscape) return;
    page.menu = null;
    drawControls();
  });
  editor = await skin.editor(editorHost);
  for (const type of ["beforeinput", "input", "paste"]) {
    editorHost.addEventListener(type, () => setTimeout(noticeTyping, skin.readyAfterMs ?? 0), true);
  }
  editorHost.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Enter" || event.shiftKey || skin.enterSends === false) return;
      event.preventDefault();
      event.stopPropagation();
      if (!skin.readyAfterMs) noticeTyping();
      void send();
    },
    true,
  );
}

void start();
