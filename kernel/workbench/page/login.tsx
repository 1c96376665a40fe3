import { switchLanguage } from "./language";
import { Banner, Field, h, Icon, messageOf, post, t, useState } from "sounding";

export const Logo = () => (
  <span class="logo">
    <Icon name="logo" />
    Sounding
  </span>
);

export const LanguageSwitch = () => (
  <button type="button" onClick={switchLanguage}>
    {t("中文", "English")}
  </button>
);

export function LoginScreen({ enter }: { enter: () => Promise<void> }) {
  const [complaint, complain] = useState("");
  const [isBusy, setBusy] = useState(false);
  const submit = async (event: Event) => {
    event.preventDefault();
    const given = Object.fromEntries(new FormData(event.target as HTMLFormElement));
    if (typeof given.user === "string") localStorage.setItem("user", given.user);
    setBusy(true);
    await post("login", given).then(enter, (error: unknown) => complain(messageOf(error)));
    setBusy(false);
  };
  const [user, password] = [t("Name", "用户名"), t("Password", "密码")];
  document.title = `${t("Log in", "登录")} · Sounding`;
  return (
    <div class="login">
      <aside>
        <Logo />
        <h1>{t("Evidence behind every number", "每个数字，都有原文为证")}</h1>
        <ul>
          <li>{t("What AI assistants say about you", "AI 助手如何评价你")}</li>
          <li>{t("What is trending", "网上正在热议什么")}</li>
          <li>{t("Who is asking to buy", "谁正在求购、咨询")}</li>
        </ul>
      </aside>
      <form class="form" onSubmit={(event) => void submit(event)}>
        <h2>{t("Log in to the workbench", "登录工作台")}</h2>
        <Field label={user}>
          <input
            name="user"
            aria-label={user}
            defaultValue={localStorage.getItem("user") ?? "admin"}
            autocomplete="username"
            required
          />
        </Field>
        <Field label={password}>
          <input
            name="password"
            type="password"
            aria-label={password}
            autocomplete="current-password"
            required
            autofocus
          />
        </Field>
        {complaint && <Banner tone="bad">{complaint}</Banner>}
        <button class="button primary" aria-busy={isBusy || undefined}>
          {t("Log in", "登录")}
        </button>
        <p class="note">
          {t(
            "If you have lost your password, ask an admin. That of admin was printed in the terminal at the first start. For a new one, run ",
            "忘记密码请联系管理员。admin 的密码在首次启动时显示于终端，如已遗失，请运行 ",
          )}
          <code>sounding reset-password</code>
        </p>
        <LanguageSwitch />
      </form>
    </div>
  );
}
