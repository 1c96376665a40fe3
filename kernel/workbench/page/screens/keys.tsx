// Entering keys, which never come back to the page.

import { addAlertAddress, alertPrefix } from "./alert-address";
import { Badge, Banner, Button, confirm, Dialog, Field, h, openDialog, Panel } from "sounding";
import {
  listed,
  platformName,
  post,
  refresh,
  t,
  toast,
  useAttempt,
  useState,
  when,
} from "sounding";

export interface Key {
  variable: string;
  is_address: boolean;
  used_by: string[];
  sent_to: string[];
  entered_at: string | null;
  is_in_environment: boolean;
}

const isSet = (key: Key) => key.entered_at !== null || key.is_in_environment;

/** Which value is in use. */
export function sourceOf({ entered_at: at, is_in_environment: isOwners }: Key): string {
  if (at === null) return isOwners ? t("From the environment or .env", "来自环境变量或 .env") : "";
  const entered = t(`Entered here on ${when(at)}`, `于 ${when(at)} 在本页填写`);
  return isOwners
    ? entered +
        t(
          ", and used in place of the one in the environment or .env",
          "，取代环境变量或 .env 中的值",
        )
    : entered;
}

async function remove(key: Key): Promise<boolean> {
  const after = key.is_in_environment
    ? t(
        "The value in the environment or .env is then used again.",
        "之后将恢复使用环境变量或 .env 中的值。",
      )
    : t("Whatever uses it fails until another is entered.", "重新填写之前，用到它的运行都会失败。");
  if (
    !(await confirm(
      t(`Remove ${key.variable}?`, `删除 ${key.variable}？`),
      after,
      t("Remove", "删除"),
    ))
  )
    return false;
  await post(`keys/${key.variable}/remove`);
  return true;
}

function KeyDialog({ of: key, close }: { of: Key; close: () => void }) {
  const [value, setValue] = useState("");
  const [complaint, attempt] = useAttempt();
  const label = key.is_address ? t("Address", "地址") : t("Key", "密钥");
  const end = (words: string) => {
    close();
    toast(words);
    refresh();
  };
  const save = () =>
    attempt(async () => {
      await post(`keys/${key.variable}`, { value });
      end(t("Saved. The next run uses it.", "已保存，下一次运行即会使用。"));
    });
  const onSubmit = (event: Event) => {
    event.preventDefault();
    void save();
  };
  const places = listed(key.sent_to);
  return (
    <Dialog
      title={key.variable}
      note={listed(key.used_by.map(platformName))}
      onClose={close}
      footer={[
        key.entered_at !== null && (
          <Button
            kind="danger"
            action={() =>
              attempt(async () => (await remove(key)) && end(t("Removed.", "已删除。")))
            }
          >
            {t("Remove", "删除")}
          </Button>
        ),
        <Button action={close}>{t("Cancel", "取消")}</Button>,
        <Button kind="primary" action={save}>
          {t("Save", "保存")}
        </Button>,
      ]}
    >
      <form class="form" onSubmit={onSubmit}>
        <Field
          label={label}
          help={[
            t(
              "It is kept on the workbench's machine, and never shown again. ",
              "只保存在运行工作台的电脑上，之后不会再显示。",
            ),
            places && t(`It is sent only to ${places}.`, `只会发送到 ${places}。`),
          ]}
        >
          <input
            class="unseen"
            aria-label={label}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            value={value}
            onInput={(event) => setValue(event.currentTarget.value)}
          />
        </Field>
        {key.is_in_environment && (
          <Banner>
            {t(
              "The environment or .env has this variable too. What you enter here is used in its place, also in the terminal.",
              "环境变量或 .env 中也有这个变量。这里填写的值会取代它，终端中的命令也是如此。",
            )}
          </Banner>
        )}
        {isSet(key) && (
          <p class="note">
            {t(
              "A run that is going keeps the old value, until you stop and resume it.",
              "正在进行的运行仍使用原来的值，停止后再继续即可换用新值。",
            )}
          </p>
        )}
        {complaint}
      </form>
    </Dialog>
  );
}

export function KeyButton({ of: key }: { of: Key }) {
  const [enter, change] = key.is_address
    ? [t("Enter the address", "填写地址"), t("Change the address", "更换地址")]
    : [t("Enter a key", "填写密钥"), t("Change the key", "更换密钥")];
  return (
    <Button
      kind={isSet(key) ? "quiet" : undefined}
      action={() => void openDialog((close) => <KeyDialog of={key} close={() => close()} />)}
    >
      {isSet(key) ? change : enter}
    </Button>
  );
}

/** Those that have no platform's row, such as a webhook's address or a backup key. */
export function OtherKeys({ keys }: { keys: Key[] }) {
  const row = (key: Key) => (
    <tr key={key.variable} data-key={key.variable}>
      <th class="text">
        <b>{key.variable}</b>
        <small>
          {listed(key.used_by.map(platformName)) ||
            (key.variable.startsWith(alertPrefix)
              ? t("For alerts", "用于提醒")
              : t("No longer used", "已不再使用"))}
        </small>
      </th>
      <td class="text">
        <Badge>{isSet(key) ? t("Set", "已填写") : t("Not set", "未填写")}</Badge>
      </td>
      <td class="text note">{sourceOf(key)}</td>
      <td>
        <div class="actions">
          <KeyButton of={key} />
        </div>
      </td>
    </tr>
  );
  return (
    <Panel
      title={t("Other keys and addresses", "其他密钥和地址")}
      note={t(
        "Addresses for alerts, and what the files in configs/ name.",
        "提醒地址，以及 configs/ 下的文件中用到的密钥。",
      )}
      actions={
        <Button action={addAlertAddress}>{t("Add an address for alerts", "添加提醒地址")}</Button>
      }
    >
      <table class="platforms stacks">
        <tbody>{keys.map(row)}</tbody>
      </table>
    </Panel>
  );
}
