# Written from public notes on the site's markup, and not verified live.
title: {en: Xiaohongshu, zh: 小红书}
home: "https://www.xiaohongshu.com/explore"
origins: ["https://www.xiaohongshu.com", "https://www.rednote.com"] # Abroad, it leads to the second.
login_origins: ["https://open.weixin.qq.com"]
pace_s: 4
account:
  css: '.main-container .user .link-wrapper, .side-bar a[href*="/user/profile/"]'
  attribute: href
  pattern: "/user/profile/([0-9a-f]+)"
zero_labels: [赞, 收藏, 评论, 回复]
signs:
  logged_in: [.main-container .user .link-wrapper .channel, '.side-bar a[href*="/user/profile/"]']
  logged_out: [.login-modal, .login-container, .side-bar-component.login-btn]
  challenge: [{url: /website-login/captcha}, {url: /website-login/error}, "iframe[src*=captcha]"]
  browser_refused: {url: error_code=300012}
  bad_link: {url: error_code=300031}
  unavailable: [.not-found-wrapper, .access-wrapper, .error-wrapper, .blocked-wrapper]
  writes:
    - .interact-container, .engage-bar-style, .engage-bar
    - .like-wrapper, .collect-wrapper, .comment-item .like, .comment-item .reply
    - .follow-button, .message-button
    - {role: button, name: 关注}
    - {role: button, name: 发送}
# What a taught list of comments is given, where the lesson did not show it.
comments:
  empty: "#noteContainer .no-comments-text"
  end: "#noteContainer .end-container"
  limit: 200
  replies:
    items: "#noteContainer .reply-container .comment-item-sub"
    more: "#noteContainer .reply-container .show-more"
    # A reply to a reply begins with the name of the author whom it answers.
    to: {css: .content, pattern: '^回复\s*(\S.*?)\s+[:：]'}
    text: {css: .content, pattern: '(?s)^(?:回复\s*\S[^\n]*?\s+[:：]\s*)?(.*)'}
    limit: 30
features:
  - id: explore
    title: {en: Explore feed, zh: 发现页}
    entrance: .feeds-page
  - {id: explore.channels, title: {en: Channels, zh: 频道}}
  - id: search
    title: {en: Search, zh: 搜索}
    entrance: ["#search-input-in-feeds", "#search-input", input.search-input]
  - {id: search.results, title: {en: Notes found, zh: 笔记结果}}
  - {id: search.filters, title: {en: Sorting and filters, zh: 排序与筛选}}
  - {id: search.users, title: {en: Users found, zh: 用户结果}}
  - id: search.suggestions
    title: {en: Related searches, zh: 相关搜索}
    entrance: .query-note-wrapper
  - id: note
    title: {en: Note, zh: 笔记}
    entrance: section.note-item
  - {id: note.body, title: {en: Title and body, zh: 标题与正文}}
  - {id: note.media, title: {en: Pictures and video, zh: 图片与视频}}
  - {id: note.tags, title: {en: Topic tags, zh: 话题标签}}
  - {id: note.comments, title: {en: First-level comments, zh: 首层评论}}
  - {id: note.comments.replies, title: {en: Replies, zh: 评论回复}}
  - {id: note.comments.authors, title: {en: Commenters' pages, zh: 评论者主页}}
  - id: author
    title: {en: Author's page, zh: 作者主页}
    entrance: 'a[href*="/user/profile/"]'
  - {id: author.profile, title: {en: Profile, zh: 个人简介}}
  - {id: author.notes, title: {en: Posted notes, zh: 发布的笔记}}
  - {id: author.collections, title: {en: Collections, zh: 收藏}}
  - id: notifications
    title: {en: Notifications, zh: 通知}
    entrance: 'a[href*="/notification"]'
