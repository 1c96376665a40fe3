// An experiment as a form, which edits the document in place.

import { Field } from "../controls";
import { type Hints, SchemaForm } from "../form";
import { platformName } from "../names";
import { href } from "../route";
import type { Experiment, Platform, Plugins } from "../types";
import { Panel } from "../ui";
import { judgePanels, nameOf } from "./judges";
import { platformGroups, Readiness } from "./platforms";
import { Questions } from "./questions";
import { type Child, h } from "@sounding/dom";
import { t } from "@sounding/words";

const settingHints: Hints = {
  client: {
    label: t("Client", "客户"),
    help: t(
      "Keeps its runs and trends apart from other clients'.",
      "不同客户的运行记录和趋势互不相混。",
    ),
    placeholder: t("None", "不填"),
  },
  repeat_count: {
    label: t("Times to ask each question", "每个问题提问次数"),
    help: t(
      "Answers vary, so more times give narrower intervals.",
      "AI 的回答有随机性，次数越多，区间越窄。",
    ),
    placeholder: "1",
  },
  thinking_mode: {
    label: t("Thinking", "思考模式"),
    choices: [
      ["quick", t("Quick", "快速")],
      ["deep", t("Deep", "深度思考")],
    ],
  },
  budget: {
    label: t("Budget, in CNY", "预算上限（元）"),
    help: t(
      "The run stops before it would cost more.",
      "达到上限前会自动停止，之后可追加预算继续。",
    ),
    placeholder: t("None", "不限"),
  },
  language: {
    label: t("Language of the reports", "报告语言"),
    choices: [
      ["zh", "中文"],
      ["en", "English"],
    ],
  },
};

function platformPicker(experiment: Experiment, platforms: Platform[], changed: () => void): Child {
  const written = experiment.platforms ?? [];
  const option = (name: string, platform?: Platform) => {
    const entry = written.find((each) => nameOf(each) === name) ?? platform?.entry;
    const toggle = (event: Event) => {
      const others = (experiment.platforms ?? []).filter((each) => nameOf(each) !== name);
      const isOn = (event.target as HTMLInputElement).checked;
      experiment.platforms = isOn && entry ? [...others, entry] : others;
      changed();
    };
    return (
      <label class="option" title={platform?.summary}>
        <input
          type="checkbox"
          value={name}
          checked={written.includes(entry ?? "")}
          disabled={!entry}
          onchange={toggle}
        />
        <span>{platformName(name)}</span>
        {platform && <Readiness platform={platform} />}
      </label>
    );
  };
  const unlisted = written
    .map(nameOf)
    .filter((name) => !platforms.some((each) => each.name === name));
  const groups: [string, Element[]][] = [
    ...platformGroups(platforms).map(({ title, members }): [string, Element[]] => [
      title,
      members.map((each) => option(each.name, each)),
    ]),
    [t("Defined in this experiment", "本实验自定义"), unlisted.map((name) => option(name))],
  ];
  return (
    <div class="form">
      {groups.map(
        ([title, options]) =>
          options.length > 0 && (
            <Field label={title}>
              <div class="options">{options}</div>
            </Field>
          ),
      )}
    </div>
  );
}

export function formOf(
  experiment: Experiment,
  known: Plugins,
  platforms: Platform[],
  changed: () => void,
): Child {
  const rules = known.experiment.properties ?? {};
  const defaults: Experiment = { thinking_mode: "quick", language: "zh" };
  const properties = Object.fromEntries(
    Object.keys(settingHints).map((name) => [name, { ...rules[name], default: defaults[name] }]),
  );
  const manage = (
    <a href={href("platforms")} target="_blank">
      {t("Keys and logins", "管理密钥与登录")}
    </a>
  );
  return [
    judgePanels({ experiment, plugins: known.plugins, platforms, changed }),
    <Panel
      id="questions"
      title={t("Questions", "问题")}
      note={t(
        "Ask as a customer would. Questions that do not name your brand tell the most.",
        "像顾客那样提问。不含品牌名的问题最能反映真实的可见度。",
      )}
    >
      <Questions experiment={experiment} changed={changed} />
    </Panel>,
    <Panel id="platforms" title={t("Platforms", "平台")} actions={manage}>
      {platformPicker(experiment, platforms, changed)}
    </Panel>,
    <Panel id="settings" title={t("Sampling", "采样设置")}>
      <div class="in-pairs">
        <SchemaForm
          schema={{ properties }}
          values={experiment}
          hints={settingHints}
          changed={changed}
        />
      </div>
    </Panel>,
  ];
}
