// Which platforms work, and their keys and logins.

import { type Key, KeyButton, OtherKeys, sourceOf } from "./keys";
import { Button, type ComponentChildren, evidenceText, Readiness } from "sounding";
import { get, h, type Job, Loaded, type Login, may, Panel, type Platform } from "sounding";
import { platformName, post, Screen, t, toast, useData, useLogin } from "sounding";

export function platformGroups(platforms: Platform[]) {
  const sampled = platforms.filter(({ is_sampled }) => is_sampled);
  const rank = ({ ready, file }: Platform) => (ready ? 0 : 2) + (file === null ? 1 : 0);
  sampled.sort((a, b) => rank(a) - rank(b));
  return [
    {
      title: t("Web chats", "网页版"),
      note: may("site_logins")
        ? t(
            "Asked in a browser with your own login. The login window is shown in this page.",
            "在浏览器中以你本人的登录状态提问。登录窗口就显示在本页面中。",
          )
        : t(
            "Asked in a browser with a person's own login. An admin can let you log in to sites.",
            "在浏览器中以本人的登录状态提问。管理员可以允许你登录网站。",
          ),
      members: sampled.filter(({ uses_login }) => uses_login),
    },
    {
      title: "API",
      note: t(
        "A key that an admin enters works at once, for questions and for judging. A test makes one small paid call.",
        "管理员填写密钥后立即生效，可用于提问和评判。测试会发起一次很小的付费调用。",
      ),
      members: sampled.filter(({ uses_login }) => !uses_login),
    },
  ];
}

const Row = (props: {
  platform: Platform;
  badge?: ComponentChildren;
  detail: ComponentChildren;
  children: ComponentChildren;
}) => (
  <tr data-platform={props.platform.name}>
    <th class="text">
      <b>{platformName(props.platform.name)}</b>
      <small>{props.platform.file ?? props.platform.model ?? props.platform.name}</small>
    </th>
    <td class="text">{props.badge ?? <Readiness platform={props.platform} />}</td>
    <td class="text note">{props.detail}</td>
    <td>
      <div class="actions">{props.children}</div>
    </td>
  </tr>
);

function LoginRow(props: { platform: Platform; jobs: Job<Login>[]; reload: () => void }) {
  const { platform, jobs, reload } = props;
  const { name, evidence, ready } = platform;
  const title = platformName(name);
  const login = useLogin({ name, title, evidence, jobs, calibrates: true, onEnd: reload });
  const detail = login.status ?? [evidenceText(evidence), login.outcome];
  return (
    <Row platform={platform} badge={login.badge} detail={detail}>
      {ready && login.controls}
    </Row>
  );
}

/** Not its backup, which its plugin lists later. */
const mainKey = (platform: Platform, keys: Key[]) =>
  keys.find(({ variable }) => variable === platform.keys[0]?.variable);

function ApiRow(props: { platform: Platform; keys: Key[]; reload: () => void }) {
  const { platform } = props;
  const { name, evidence, ready } = platform;
  const key = mainKey(platform, props.keys);
  const test = async () => {
    const tried = await post<{ passed: boolean; message: string }>("platforms/test", { name });
    props.reload();
    const passed = t(`It works: ${tried.message}`, `测试通过：${tried.message}`);
    toast(tried.passed ? passed : tried.message, tried.passed ? "good" : "bad");
  };
  const missing = platform.keys.filter(({ is_set }) => !is_set);
  const detail =
    missing.length > 0
      ? [
          missing.map(({ variable }) => [<code>{variable}</code>, " "]),
          !may("admin") && t("Ask an admin to enter it.", "请让管理员填写。"),
        ]
      : [evidenceText(evidence), key && <span class="outcome">{sourceOf(key)}</span>];
  return (
    <Row platform={platform} detail={detail}>
      {key && <KeyButton of={key} />}
      {ready && <Button action={test}>{t("Test", "测试")}</Button>}
    </Row>
  );
}

export function PlatformsScreen() {
  const data = useData(
    () =>
      Promise.all([
        get<Platform[]>("platforms"),
        get<Job<Login>[]>("jobs"),
        may("admin") ? get<Key[]>("keys") : [],
      ]),
    [],
    15_000,
  );
  const panels = ([platforms, jobs, keys]: NonNullable<typeof data.value>) => {
    const models = {
      title: t("Models for judging and calibrating", "用于评判和校准的模型"),
      note: t(
        "Needed only where an experiment names them. Any API above can judge too.",
        "只有实验指定了它们才需要填写。上面的任何 API 也都可以用于评判。",
      ),
      members: platforms.filter(({ is_sampled }) => !is_sampled),
    };
    const others = keys.filter((key) => !platforms.some((each) => mainKey(each, keys) === key));
    const row = (platform: Platform) =>
      platform.uses_login ? (
        <LoginRow key={platform.name} platform={platform} jobs={jobs} reload={data.reload} />
      ) : (
        <ApiRow key={platform.name} platform={platform} keys={keys} reload={data.reload} />
      );
    return [
      [...platformGroups(platforms), models].map(
        ({ title, note, members }) =>
          members.length > 0 && (
            <Panel key={title} title={title} note={note}>
              <table class="platforms stacks">
                <tbody>{members.map(row)}</tbody>
              </table>
            </Panel>
          ),
      ),
      may("admin") && <OtherKeys keys={others} />,
    ];
  };
  return (
    <Screen
      title={t("Platforms", "平台与登录")}
      note={t(
        "What the latest run, test or login has shown of each platform.",
        "各平台在最近一次运行、测试或登录时的状态。",
      )}
    >
      <Loaded data={data}>{panels}</Loaded>
    </Screen>
  );
}
