#include "sources/path/learning/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sounding::path::learning {
namespace {

struct Entry {
  std::string_view name;
  const char* en;
  const char* zh;
};

constexpr auto sentences = std::to_array<Entry>({
    {"ready", "Use the site as usual, then pick a list and its fields.",
     "照常操作网站，然后点选列表和其中的字段。"},
    {"login", "A login or a security check is a person's own work, and is never recorded.",
     "登录和安全验证由本人完成，不会被记录。"},
    {"writes", "That would like, follow, comment or send, so it was stopped. Paths only read.",
     "该操作会点赞、关注、评论或发送，已拦截。路径只读取。"},
    {"unpicked_list", "That is in one of today's items. Pick its list first, then click it again.",
     "这是列表中的一项。请先点选这个列表，再点击它。"},
    {"unsupported", "A path cannot set that kind of control, so this was not recorded.",
     "路径不支持这类控件，此操作未记录。"},
    {"none", "Nothing visible matches the target.", "没有找到该元素。"},
    {"several", "Several elements match the target. Narrow it, or give nth or ref.",
     "有多个元素符合，请缩小范围。"},
    {"no_list", "No list is there. Point at one of at least two like items with links or ids.",
     "这里没有列表。请点选至少有两项、且带链接或编号的列表。"},
    {"outside", "That is outside the list's items.", "该位置不在列表项之内。"},
    {"no_id", "This page's address holds no id. Open the record first.",
     "当前网址中没有编号，请先打开这条内容。"},
    {"needs_list", "Pick a list first.", "请先点选一个列表。"},
    {"needs_reading", "Nothing is read yet. Pick a list, or the text of a record.",
     "还没有要读取的内容。请点选列表或正文。"},
    {"needs_text", "Each reading needs its title or its text picked.",
     "每次读取都要点选标题或正文。"},
    {"idle_loop", "The loop opens each item but reads nothing. Pick its text, or undo the click.",
     "循环打开了每一项却没有读取。请点选正文，或撤销这次点击。"},
    {"repeating", "The loop already does this for each item. Undo or end it to record more.",
     "循环已会对每一项重复这些步骤。撤销或结束循环后才继续记录。"},
    {"first_step", "The first step stays as it is.", "第一步不能更改。"},
    {"not_optional", "Only a click, a fill, a key or a wait can be optional.",
     "只有点击、输入、按键或等待可以设为可选。"},
    {"no_loop", "There is no loop. Click an item of a picked list to begin one.",
     "当前没有循环。点击已选列表中的一项即可开始。"},
    {"elsewhere", "That address is outside the path's origins, and was not recorded.",
     "该网址不在允许的范围内，未记录。"},
    {"undone", "Undone. The page itself stays as it is.", "已撤销，页面保持不变。"},
    {"paused", "Paused. Nothing is recorded, but markers can be picked.",
     "已暂停，操作不会记录，仍可点选标记。"},
    {"resumed", "Recording again.", "继续记录。"},
    {"loop_ended", "The loop has ended.", "循环已结束。"},
    {"closed", "The browser has closed. What was taught can still be finished.",
     "浏览器已关闭，已记录的步骤仍可保存。"},
});

constexpr auto picks = std::to_array<Entry>({
    {"item", "List", "列表"},
    {"comment", "Comments", "评论"},
    {"title", "Title", "标题"},
    {"text", "Text", "正文"},
    {"author", "Author", "作者"},
    {"date", "Date", "日期"},
    {"likes", "Likes", "点赞数"},
    {"media", "Picture", "图片"},
    {"empty", "Empty", "无结果"},
    {"end", "End", "已到底"},
});

constexpr auto orders = std::to_array<Entry>({
    {"optional", "Optional", "可选"},
    {"undo", "Undo", "撤销"},
    {"pause", "Pause", "暂停"},
    {"resume", "Resume", "继续"},
    {"end_loop", "End loop", "结束循环"},
    {"finish", "Finish", "完成"},
});

constexpr auto verbs = std::to_array<Entry>({
    {"open", "open", "打开"},
    {"fill", "type", "输入"},
    {"press", "press", "按键"},
    {"click", "click", "点击"},
    {"wait", "wait for", "等待"},
    {"seek", "scroll to", "滚动到"},
    {"read", "read the", "读取"},
    {"read_list", "read each", "读取列表"},
    {"each", "for each of the first", "逐项处理，最多"},
});

std::string label_of(const Json& target) {
  if (target.is_string()) return target;
  if (target.is_array()) return label_of(target.at(0));
  if (target.contains("limit")) return dump(target["limit"]);
  for (const char* member : {"name", "text", "css", "target"}) {
    if (target.contains(member)) return label_of(target[member]);
  }
  return "item";
}

std::string in_chinese(std::string_view name) {
  if (name == "note") return "笔记";
  const auto* const entry = std::ranges::find(picks, name, &Entry::name);
  return entry == picks.end() ? std::string(name) : entry->zh;
}

Words parts_of(const Json& reading) {
  Words parts{"id", "编号"};
  const auto add = [&](const std::string& name) {
    parts.en += ", " + name;
    parts.zh += "、" + in_chinese(name);
  };
  for (const char* part : {"title", "text", "media", "empty", "end"}) {
    if (reading.contains(part)) add(part);
  }
  const Json fields = reading.value("fields", Json::object());
  for (const auto& field : fields.items()) add(field.key());
  const std::string kind = reading.value("kind", "");
  return {fmt::format("{} ({})", kind, parts.en),
          fmt::format("{}（{}）", in_chinese(kind), parts.zh)};
}

}  // namespace

const char* const help_text =
    "pick item | comment      then click one item of a list\n"
    "pick title | text | media | author | date | likes | NAME     then click that part\n"
    "pick empty | end         then click the site's \"no results\" or \"no more\"\n"
    "optional                 the last step may be skipped, as for a popup\n"
    "param NAME               names the words last typed\n"
    "limit N | loop N         how many items are read, and how many are opened\n"
    "end_loop | undo | pause | resume | show | help\n"
    "finish [NAME] | quit";

Words sentence(std::string_view name) {
  const auto* const entry = std::ranges::find(sentences, name, &Entry::name);
  return entry == sentences.end() ? Words{std::string(name), ""} : Words{entry->en, entry->zh};
}

Words describe_step(const Json& step) {
  for (const Entry& verb : verbs) {
    if (!step.contains(verb.name)) continue;
    const Json& what = step[verb.name];
    const Words object =
        verb.name.starts_with("read") ? parts_of(what) : Words{label_of(what), label_of(what)};
    const bool is_optional = step.value("optional", false);
    return {fmt::format("{} {}{}", verb.en, object.en, is_optional ? " (optional)" : ""),
            fmt::format("{} {}{}", verb.zh, object.zh, is_optional ? "（可选）" : "")};
  }
  return {"go back", "返回"};
}

Json panel_tools(bool is_paused) {
  Json tools = Json::array();
  const auto add = [&](const Entry& entry, bool is_pick) {
    tools.push_back({{"id", entry.name},
                     {"label", fmt::format("{} {}", entry.zh, entry.en)},
                     {"picks", is_pick}});
  };
  for (const Entry& entry : picks) add(entry, true);
  for (const Entry& entry : orders) {
    if (entry.name != (is_paused ? "pause" : "resume")) add(entry, false);
  }
  return tools;
}

}  // namespace sounding::path::learning
