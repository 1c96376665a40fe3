#include "denial.hpp"

#include <string>

namespace sounding::rule {
namespace {

/// Emphasis, quotes and spaces, which a reader passes over.
const std::string padding = R"([ \t*_`"'“”‘’「」《》$]{0,6})";

const std::string clause_start = R"((?:^|[\n。.!?,;—])[\s#>*_"“-]{0,8})";
const std::string clause_end =
    "[的了啊呀哦呢吧]?" + padding + R"((?:$|[\r\n。!,;:(\[—~\p{So}]|\.(?:$|[^ ]| \D)| -))";

/// Words that carry a negation on to what follows. 仅, 只, "only" and "just" do not.
const std::string chinese_links =
    "(?:[是有会會能在为為叫算选再太很该]|可以|可能|应该?|一定|完全|真的|等于|位于|属于|支持|需要|"
    "包[括含]|认为|觉得|[它这]是|一[个种])";
const std::string english_links =
    "(?:be|an?|the|in|at|on|to|equal|really|actually|exactly|quite|called|located|have|support|"
    "include|think|believe|that|it|is|it['’]s)";

/// The negation that governs what follows the text, with the words that link the two.
const RE2& negation() {
  static const RE2 pattern(
      "((?:(?:[不没沒未]|[并並绝而]非|[无無][法需])" + chinese_links + "{0,3}|[无無≠]|!=|" +
      R"((?:\b(?:not|cannot|never|neither|nor|no longer|rather than|instead of)|n['’]t))" +
      "[*_]{0,2}(?: " + english_links + "){0,4})" + padding +
      R"((?:(?:[a-z0-9]{1,12}|\p{Han}{1,4}) ?(?:or |或者?))" + padding + ")?)$");
  return pattern;
}

/// Whether a 不 or 没 stands between a word and its repetition: 是不是, 可不可以, 支持不支持.
bool is_between_repeats(std::string_view before, std::string_view rest) {
  if (!rest.starts_with("不") && !rest.starts_with("没") && !rest.starts_with("沒")) return false;
  rest = without_first(rest);
  const std::string_view one = rest.substr(0, rest.size() - without_first(rest).size());
  const std::string_view two =
      rest.substr(0, rest.size() - without_first(without_first(rest)).size());
  return one.size() > 1 && (before.ends_with(one) || before.ends_with(two));
}

bool is_asked(const Occurrence& found) {
  static const RE2 whether("(?:[是能可]否" + chinese_links + R"({0,2}|\bwhether(?: )" +
                           english_links + R"(){0,4}|(?:\byes|\btrue|是|对) ?(?:or|/|或|还是)))" +
                           padding + "$");
  static const RE2 or_not(R"(^(?:与否| or not\b| ?(?:or|/|或|还是) ?(?:no\b|false\b|否|不|错)))");
  static const RE2 question(R"(^[^\n。.!?,;:]{0,40}(?:\?|[吗嗎]))");
  static const RE2 confirmed(R"(^[^?]{0,40}\?[\s*]*(?:是的|对的|没错|yes\b))");
  const std::size_t end = found.before.size() + found.term.size();
  const bool is_hesitant = found.before.empty() && found.after == "?";
  return (fits(found.after, question) && !is_hesitant && !fits(found.after, confirmed)) ||
         fits(found.before, whether) || fits(found.after, or_not) ||
         (found.after.starts_with("否") && without_first(found.term).empty()) ||
         is_between_repeats(found.text.substr(0, end), found.after) ||
         is_between_repeats(found.before, found.text.substr(found.before.size()));
}

bool is_called_wrong(std::string_view after) {
  static const RE2 wrong("^" + padding +
                         "(?:是?(?:错误?|并?不对|不正确)|不是(?:正确)?答案|is (?:wrong|incorrect)|"
                         "is(?: not|n['’]t) (?:right|correct|the (?:right |correct )?answer))" +
                         clause_end);
  return fits(after, wrong);
}

}  // namespace

Stance stance_on(const Occurrence& found) {
  if (is_asked(found)) return Stance::asks;
  bool is_denied = is_called_wrong(found.after);
  std::string_view before = found.before;
  // Two negations cancel: 不是不支持.
  for (int count = 0; count < 2; ++count) {
    const std::string_view earlier = without_match_at_end(before, negation());
    if (earlier.size() == before.size()) break;
    if (is_between_repeats(earlier, found.text.substr(earlier.size()))) return Stance::asks;
    if (earlier.ends_with("不得")) break;  // 不得不
    is_denied = !is_denied;
    before = earlier;
  }
  return is_denied ? Stance::denies : Stance::affirms;
}

bool asks_for_denial(std::string_view question, const Occurrence& found) {
  static const RE2 verb(
      R"(([没沒]有|不(?:支持|需要|包[括含]|能|可以|在))|(?:not|n['’]t) (have|support|include))");
  static const RE2 which(R"(什么|哪|\bwh(at|ich)\b)");
  static const RE2 english_not(R"(\bnot\b|n['’]t\b)");
  std::string chinese;
  std::string english;
  const std::string_view denial =
      found.before.substr(without_match_at_end(found.before, negation()).size());
  if (!fits(question, which) || !RE2::PartialMatch(denial, verb, &chinese, &english)) return false;
  if (chinese.empty()) return fits(question, english_not);
  return any_occurrence(question, chinese, [question](const Occurrence& asked) {
    return !is_between_repeats(asked.before, question.substr(asked.before.size()));
  });
}

std::optional<Reply> first_reply(std::string_view answer) {
  static const std::string lead =
      "(?:" + clause_start +
      "(?:其实|当然|确实|显然|所以|因此|[这那]是?|(?:that|this)(?: is|['’]s))?|" +
      R"((?:答案?|回答|结论|说法|这句话|\banswer|\bstatement)[*_ ]{0,3}(?:[是为]|is)?:?\s{0,2}))";
  static const std::string yes = "是|[对對]|[没沒]错|正确|肯定的|可以|能|会|支持|yes|true|correct";
  static const std::string no =
      "否|否定的|错误?|[并並]?不(?:是(?:这样)?|[对對]|正确|可以|能|行|会|支持|需要)?|[没沒]有|"
      "[并並]非(?:如此)?|no|false|incorrect|not (?:true|correct|really|at all)";
  static const RE2 reply(lead + padding + "(?:(" + no + ")|(" + yes + "))(?:" + clause_end +
                         R"(|的? \p{Han}))");
  re2::StringPiece denial;
  re2::StringPiece assent;
  for (std::string_view rest = answer; RE2::PartialMatch(rest, reply, &denial, &assent);) {
    const re2::StringPiece word = denial.empty() ? assent : denial;
    const Occurrence found(answer, static_cast<std::size_t>(word.data() - answer.data()),
                           word.size());
    // In 答案是：… and 这是“…” the 是 only leads up to something.
    static const RE2 subject(R"((?:答案?|回答|结论|说法|[这那]|这句话)[*_ ]*$)");
    if (found.term != "是" || !fits(found.before, subject) || found.after.starts_with("的")) {
      return Reply{.is_yes = denial.empty(), .at = found.before.size()};
    }
    rest = found.after;
  }
  return std::nullopt;
}

bool introduces_answer(std::string_view before) {
  static const RE2 lead(R"((?:[是为為选在=]|等于|答案?|\b(?:is|are|was|equals|answer)|['’]s))" +
                        padding + R"(:?\s{0,2})" + padding + "$");
  return fits(before, lead);
}

bool starts_clause(std::string_view before) {
  static const RE2 start(clause_start + "$");
  return fits(without_match_at_end(before, negation()), start);
}

bool ends_clause(std::string_view after) {
  static const RE2 end("^" + clause_end);
  return fits(after, end);
}

}  // namespace sounding::rule
