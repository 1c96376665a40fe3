#include "formats/json_object_file.hpp"

#include "base/redaction.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

using namespace sounding;

TEST_CASE("an object that is written a member at a time reads as one that is written whole") {
  const Json whole =
      Json::parse(R"({"a\n": {"none": {}, "问": {"list": [1, {"b": "x\ny"}], "c": null}},
                                     "d": [], "key": "[redacted]"})");
  register_secret("sk-object-file-1");
  const testing::Scratch folder;
  JsonObjectFile file(folder.path / "a.json");
  file.add_object("a\n", [&] {
    file.add_object("none", [] {});
    file.add("问", whole["a\n"]["问"]);
  });
  file.add("d", Json::array());
  file.add("key", "sk-object-file-1");
  file.commit();
  CHECK(read_whole_file(folder.path / "a.json") == dump(whole, 2) + '\n');
}
