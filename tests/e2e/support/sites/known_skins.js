// Synthetic pages with the markup that public projects describe for each site.
//
// A skin draws `turn`, `controls`, `account`, `wall` and `challenge` from the page's state.
// `data-act` is taken off before an element is shown: see app.js.

import * as editors from "./editors.js";
import { answer, arrow, each, escape, icon, link, menu, when } from "./markup.js";

const actions = (...labels) =>
  `<div class="row">${each(labels, (label) => `<button>${label}</button>`)}</div>`;
const chips = (turn) =>
  when(
    turn.done,
    each(turn.chips, (chip) => `<div class="suggest-item">${escape(chip)}</div>`),
  );
const avatar = (path) => `<img width="24" height="24" alt="" src="/${path}/me.svg">`;
const frame = (path) => `<iframe src="/frame/${path}"></iframe>`;
const baxia = `<div class="baxia-dialog">${frame("punish")}</div>`;

const dsToggle = (act, on, label) =>
  `<div role="button" tabindex="0" data-act="${act}" aria-pressed="${on}"
    class="ds-atom-button ds-toggle-button ${when(on, "ds-toggle-button--selected")}">
    <span>${label}</span></div>`;

export const deepseek = {
  conversation: (id) => `/a/chat/s/${id}`,
  editor: (host) => editors.textarea(host, { placeholder: "给 DeepSeek 发送消息" }),
  signIn: "/sign_in",
  account: avatar("user-avatar") + "<div>开启新对话</div>",
  wall: '<input placeholder="请输入手机号/邮箱地址"><input type="password"><button>登录</button>',
  challenge: '<div id="cf-overlay">One more step before you proceed...</div>',
  question: (text) => `<div class="d29f3d7d ds-message"><div class="fbb737a4">${text}</div></div>`,
  controls: (page) =>
    dsToggle("deep", page.deep, page.english ? "DeepThink" : "深度思考") +
    dsToggle("search", page.search, page.english ? "Search" : "智能搜索") +
    `<div role="button" class="ds-icon-button">${icon('<circle cx="9" cy="9" r="5"></circle>')}</div>
    <div role="button" class="ds-icon-button" data-act="send" aria-disabled="${!page.ready && !page.busy}">
      ${icon(page.busy ? '<path d="M2 4.88h14v12H2z"></path>' : arrow)}</div>`,
  turn: (turn) => `<div class="ds-message _63c77b1">
    ${when(turn.sources.length, `<div>已阅读 ${turn.sources.length} 个网页</div>`)}
    ${when(
      turn.thinking,
      `<div><span>${turn.text ? "已思考（用时 2 秒）" : "正在思考"}</span>
      <div class="ds-think-content"><div class="ds-markdown">${escape(turn.thinking)}</div></div></div>`,
    )}
    ${when(
      turn.text,
      `<div class="ds-markdown ds-assistant-message-main-content">${answer(
        turn,
        (source, number) =>
          `<a href="${escape(source.url)}"><span class="ds-markdown-cite"><span style="opacity:0">-</span><span>${number}</span></span></a>`,
      )}</div>`,
    )}
    ${when(turn.done, "<div>本回答由 AI 生成，内容仅供参考，请仔细甄别。</div>")}</div>${chips(turn)}`,
};

export const kimi = {
  conversation: (id) => `/chat/${id}`,
  editor: (host) => editors.lexical(host, { class: "chat-input-editor", role: "textbox" }),
  account:
    avatar("avatar.moonshot.cn") +
    '<a class="new-chat-btn" href="/?chat_enter_method=new_chat">新建会话</a>',
  wall: "<button>登录</button>",
  challenge: `<div role="dialog">请完成安全验证${frame("captcha")}</div>`,
  question: (text) => `<div class="segment segment-user">${text}</div>`,
  controls: (page) => `
    <div data-testid="model-select-trigger" data-act="menu" class="current-model pointer">${page.deep ? "K3" : "快速"}</div>
    ${menu(page, "modes", "", [
      [
        "forbidden",
        "<div>K3 集群</div><div>海量搜索、长文写作</div>",
        'data-testid="model-option"',
      ],
      [
        "think",
        "<div>K3</div><div>擅长对话与 Agent 任务，也能快速上手</div>",
        'data-testid="model-option"',
      ],
      ["quick", "<div>快速</div><div>比 K3 响应更快</div>", 'data-testid="model-option"'],
    ])}
    <div data-act="send" class="send-button-container ${page.busy ? "stop" : when(!page.ready, "disabled")}">
      ${icon(arrow, `name="${page.busy ? "stop" : "Send"}"`)}</div>`,
  turn: (turn) => `<div class="segment segment-assistant">
    ${when(
      turn.thinking,
      `<div class="thinking-container"><div>思考已完成</div>
      <div class="markdown-container toolcall-content-text"><div class="markdown">${escape(turn.thinking)}</div></div></div>`,
    )}
    <div class="markdown-container"><div class="markdown">${answer(turn, (source) => {
      const site = new URL(source.url).host;
      return `<a class="pua-ref-cite-tag" href="${escape(source.url)}" data-site-name="${site}">${site}</a>`;
    })
      .replaceAll("<p>", '<div class="paragraph">')
      .replaceAll("</p>", "</div>")}</div></div>
    ${when(turn.done, actions("复制", "分享"))}${chips(turn)}</div>`,
};

const redirected = (source) => ({
  ...source,
  url: `https://link.wtturl.cn/?target=${encodeURIComponent(source.url)}&scene=im`,
});

const doubaoMode = (page, deep) => {
  if (page.variant !== "models") return deep ? "专家" : "快速";
  return deep ? "豆包 2.1 Turbo" : "豆包 快速";
};

export const doubao = {
  conversation: (id) => `/chat/${id}`,
  editor: (host) => editors.tiptap(host, {}),
  account: avatar("passport") + "<div>新对话</div>",
  wall: '<button data-testid="to_login_button">登录</button>',
  challenge: `<div role="dialog">请完成安全验证，拖动滑块${frame("verifycenter/captcha")}</div>`,
  question: (text) => `<div data-message-id="1" class="flex justify-end">${text}</div>`,
  controls: (page) => `
    <button data-valid-btn="model-select-action-btn" data-act="menu" aria-haspopup="menu">${doubaoMode(page, page.deep)}</button>
    ${menu(page, "modes", 'role="menu"', [
      ["quick", `${doubaoMode(page, false)}<div>适用于大部分情况</div>`, 'role="menuitem"'],
      [
        "think",
        `${doubaoMode(page, true)}${when(page.variant === "models", "<div>专家</div>")}<div>研究级智能模型</div>`,
        'role="menuitem"',
      ],
    ])}
    <button>深入研究</button>
    ${
      page.busy
        ? `<div class="break-btn-fISNgC">${icon(arrow)}</div>`
        : `<button id="flow-end-msg-send" data-act="send" ${when(!page.ready, "disabled")}>${icon(arrow)}</button>`
    }`,
  turn: (turn) => `<div data-message-id="2" class="flex">
    ${when(turn.thinking, `<div class="collapse-x81k"><div>已完成思考</div><div>${escape(turn.thinking)}</div></div>`)}
    ${when(
      turn.sources.length,
      `<div data-plugin-identifier="block_type:10025 | search_query_result_block">
      <div>搜索 ${turn.queries.length} 个关键词，参考 ${turn.sources.length} 篇资料</div>${each(turn.sources, link)}</div>`,
    )}
    <div class="md-box-root" data-streaming="${!turn.done}">${answer(turn, (source) => link(redirected(source)))}</div>
    ${when(turn.done, actions("编辑", "分享"))}${chips(turn)}</div>`,
};

const radio = (checked) => `role="menuitemradio" aria-checked="${checked}"`;
const yuanbaoDeepMode = (page) => (page.variant === "expert" ? "专家模式" : "深度思考");

export const yuanbao = {
  conversation: (id) => `/chat/naQivTmsDa/${id}`,
  editor: (host) => editors.quill(host),
  readyAfterMs: 300,
  menuStays: true,
  account: avatar("avatar") + '<div class="yb-common-nav__trigger" data-desc="new-chat">＋</div>',
  wall: `<div>微信扫码登录</div>${frame("open.weixin.qq.com/connect/qrconnect")}`,
  challenge: `<div role="dialog">请完成安全验证${frame("captcha")}</div>`,
  question: (text) =>
    `<div class="agent-chat__list__item agent-chat__list__item--human" data-conv-speaker="human">${text}</div>`,
  controls: (page) => `
    <button data-thinking-mode-switcher-trigger="true" aria-label="切换模型" data-act="menu">${page.deep ? yuanbaoDeepMode(page) : "快速回答"}</button>
    ${menu(page, "modes", 'role="menu"', [
      page.variant !== "expert" && ["quick", "快速回答", radio(!page.deep)],
      ["think", yuanbaoDeepMode(page), radio(page.deep)],
      page.variant !== "expert" && ["forbidden", "专家模式", radio(false)],
    ])}
    <div dt-button-id="internet_search" data-act="search" dt-internet-search="${page.search ? "open" : "close"}InternetSearch">联网搜索</div>
    <a id="yuanbao-send-btn" data-act="send" class="style__send-btn___P9 ${when(!page.ready && !page.busy, "style__send-btn--disabled___mh")}">
      ${icon(page.busy ? '<rect width="12" height="12"></rect>' : arrow)}</a>`,
  turn: (turn) => `<div class="agent-chat__list__item agent-chat__list__item--ai"
      data-conv-speaker="ai" data-conv-outputting="${!turn.done}">
    ${when(!turn.text, "<div>正在思考</div>")}
    ${when(
      turn.thinking,
      `<div class="hyc-component-reasoner__think"><div class="hyc-content-md hyc-content-md-done">${escape(turn.thinking)}</div></div>`,
    )}
    <div class="hyc-content-md ${when(turn.done, "hyc-content-md-done")}">${answer(
      turn,
      (source, number) =>
        `<span class="hyc-common-markdown__ref-list__trigger opens" data-idx-list="${number}">${number}<span class="hyc-common-markdown__ref_card" data-idx="${number}" data-url="${escape(source.url)}">${escape(source.title)}</span></span>`,
    )}</div>
    ${when(turn.sources.length, `<div id="search-guide-tool" aria-label="引用${turn.sources.length}篇资料">源</div>`)}
    ${chips(turn)}</div>`,
};

export const qianwen = {
  conversation: (id) => `/chat/${id.replaceAll("-", "")}`,
  editor: (host) => editors.slate(host, {}),
  account: avatar("avatar") + "<button>新建对话</button>",
  wall: "<div>登录可同步历史对话</div><button>登录</button>",
  challenge: baxia,
  question: (text) => `<div data-chat-question-wrap="1">${text}</div>`,
  controls: (page) => `
    <button aria-haspopup="menu" aria-label="添加附件" data-act="tools">＋</button>
    ${menu(page, "tools", 'role="menu"', [["forbidden", "上传文档", 'role="menuitem"']])}
    <button aria-haspopup="menu" data-act="menu">${page.deep ? "思考研究" : "快速"}</button>
    ${menu(page, "modes", 'role="menu"', [
      ["quick", "快速<div>适用于大多数情况</div>", 'role="menuitemcheckbox"'],
      ["think", "思考研究<div>深度搜索、深度推理</div>", 'role="menuitemcheckbox"'],
    ])}
    ${
      page.busy
        ? `<div class="stopBtn-x3Fa">${icon(arrow)}</div>`
        : `<button aria-label="发送消息" data-act="send" ${when(!page.ready, "disabled")}>
          <span data-icon-type="qwpcicon-sendChat">${icon(arrow)}</span></button>`
    }`,
  turn: (turn) => `<div data-chat-answers-wrap="1" data-req-id="${turn.id}">
    ${when(turn.thinking, `<div class="thinkingContent-k2Pq">${escape(turn.thinking)}</div>`)}
    <div id="qk-markdown-react" class="qk-markdown">${answer(turn, () => "")}</div>
    ${when(turn.sources.length, `<div class="reference-wrap-iEjeb3">${turn.sources.length}篇来源</div>`)}
    ${chips(turn)}</div>`,
};

export const chatgpt = {
  conversation: (id) => `/c/${id}`,
  editor(host) {
    editors.textarea(host, { name: "prompt-textarea", style: "display: none" });
    return editors.tiptap(host, { id: "prompt-textarea" });
  },
  account: avatar("avatar") + '<a href="/new">New chat</a>',
  wall: '<button data-testid="login-button">Log in</button>',
  challenge: `<div role="dialog">Verify you are human${frame("challenges.cloudflare.com")}</div>`,
  question: (text) => `<div data-message-author-role="user">${text}</div>`,
  controls: (page) =>
    page.busy
      ? `<button data-testid="stop-button">${icon(arrow)}</button>`
      : when(
          page.ready,
          `<button data-testid="send-button" data-act="send">${icon(arrow)}</button>`,
        ),
  turn: (turn) =>
    `<div data-message-author-role="assistant"><div class="markdown prose">${answer(
      turn,
      (source) => {
        const url = new URL(source.url);
        url.searchParams.set("utm_source", "chatgpt.com");
        return `<span data-testid="webpage-citation-pill">${link({ url: url.href, title: url.host })}</span>`;
      },
    )}</div></div>${when(turn.done, actions("Copy", "Share"))}${chips(turn)}`,
};
