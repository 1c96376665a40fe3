// Learning a path: where it starts, and then its recording.

import { pathsTitle } from "./names";
import { type LearningJob, RecordingPanel } from "./recording";
import { Button, Check, Field, Folded, get, h, href, Loaded, Panel, post, Screen } from "sounding";
import { known, may, t, Text, useAttempt, useData, useState } from "sounding";

const command = "path learn";

const guide = [
  t(
    "Log in if the site asks. That is never recorded.",
    "如网站要求登录，请先登录。登录过程不会被记录。",
  ),
  t("Search as usual.", "像平时一样搜索。"),
  t(
    "On the window's panel, press List and click a result. Then pick its title and author.",
    "在窗口的面板上按“列表”，点击任一结果，再依次选取标题、作者。",
  ),
  t("Open a result, and pick its title and text.", "点开一条结果，选取标题和正文。"),
  t(
    "Press Comments and click a comment's text. Go back.",
    "按“评论”，点击一条评论的文字，然后返回。",
  ),
  t("Press Finish.", "按“完成”，路径即被固化。"),
];

const blank = { url: "", site: "", description: "", name: "", headless: false };
const demo = { url: "http://127.0.0.1:8642/explore", site: "demo" };
type Start = typeof blank;

function StartPanel(props: {
  value: Start;
  set: (value: Start) => void;
  onBegun: (job: LearningJob) => void;
}) {
  const { value, set } = props;
  const { headless, ...texts } = value;
  const [complaint, attempt] = useAttempt();
  const given = Object.fromEntries(
    Object.entries(texts).map(([name, text]) => [name, text.trim() || undefined]),
  );
  const begin = async () =>
    props.onBegun(
      await post("commands", {
        command,
        arguments: { ...given, headless },
        in_page: !headless && may("site_logins"),
      }),
    );
  const lacking =
    !(given.url && given.site) &&
    t("Give the page and the site's name.", "请填写起始页面和站点名称。");
  const field = (name: keyof typeof texts, label: string, help: string, placeholder?: string) => (
    <Field label={label} help={help} required={name === "url" || name === "site"}>
      <Text
        label={label}
        value={value[name]}
        placeholder={placeholder}
        set={(text) => set({ ...value, [name]: text })}
      />
    </Field>
  );
  return (
    <Panel id="start">
      <div class="form">
        {field(
          "url",
          t("The first page", "起始页面"),
          t("The path may visit only this site.", "路径只能访问该网站。"),
          "https://",
        )}
        {field(
          "site",
          t("The site's name", "站点名称"),
          t(
            "In Latin letters. Paths with one name share a login.",
            "使用英文字母。同名站点的路径共用登录状态。",
          ),
          "xiaohongshu",
        )}
        {field(
          "description",
          t("What it does", "用途说明"),
          t("It is found again by these words.", "以后可以凭这段话找到它。"),
        )}
        <Folded title={t("More settings", "更多设置")}>
          <div class="form">
            {field(
              "name",
              t("The path's name", "路径名称"),
              t("By default, what it reads.", "默认按读取的内容命名。"),
            )}
            <Check
              label={t("No window: teach by typing orders", "不打开窗口，用指令演示")}
              value={headless}
              set={(isOn) => set({ ...value, headless: isOn })}
            />
          </div>
        </Folded>
        {complaint}
        <div class="actions">
          <Button kind="primary" icon="open" action={() => attempt(begin, lacking)}>
            {t("Begin", "开始演示")}
          </Button>
          <Button kind="quiet" action={() => set({ ...value, ...demo })}>
            {t("Fill in the demo site", "填入演示站")}
          </Button>
        </div>
      </div>
    </Panel>
  );
}

/** `going` was begun before this screen was opened. The form stays filled, to begin again. */
function Learning({ going }: { going?: LearningJob }) {
  const [job, setJob] = useState(going);
  const [start, setStart] = useState(blank);
  if (job) return <RecordingPanel job={job} beginAgain={() => setJob(undefined)} />;
  return <StartPanel value={start} set={setStart} onBegun={setJob} />;
}

export function LearningScreen() {
  const jobs = useData(() => get<LearningJob[]>("jobs"), []);
  const isLearning = ({ name, state, owner }: LearningJob) =>
    name === command && state === "running" && (owner ?? known.session.user) === known.session.user;
  return (
    <Screen
      title={t("Learn a path", "学习新路径")}
      back={[href("paths"), pathsTitle]}
      note={t(
        "Show the way once, in a browser's window. It then runs with any words.",
        "在浏览器窗口中演示一遍，之后换任何搜索词都能回放。",
      )}
    >
      <div class="with-aside">
        <div class="stack">
          <Loaded data={jobs}>{(all) => <Learning going={all.find(isLearning)} />}</Loaded>
        </div>
        <Panel title={t("How to teach", "演示步骤")}>
          <ol class="path-steps">
            {guide.map((line) => (
              <li>{line}</li>
            ))}
          </ol>
        </Panel>
      </div>
    </Screen>
  );
}
