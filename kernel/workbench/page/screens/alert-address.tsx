// A chat group's address, which needs no line in the owner's files.

import { FormDialog, Field, h, openDialog, post, refresh, t, Text } from "sounding";
import { useState } from "sounding";

export const alertPrefix = "ALERT_";

const labels = {
  name: t("Short name, in letters and digits", "简称（字母或数字）"),
  address: t("The bot's address", "群机器人的地址"),
  secret: t("Signing secret, if it has one", "签名密钥（没有则留空）"),
};

function AddressDialog({ close }: { close: () => void }) {
  const [typed, setTyped] = useState({ name: "", address: "", secret: "" });
  const name = typed.name.normalize("NFKC").trim().toUpperCase();
  const variable = alertPrefix + name;
  const save = async () => {
    await post(`keys/${variable}`, { value: typed.address });
    if (typed.secret.trim()) await post(`keys/${variable}_SECRET`, { value: typed.secret });
    close();
    refresh();
  };
  const lacking =
    !/^[A-Z\d]{1,40}$/.test(name) && t("Give a short name.", "请用字母或数字填写简称。");
  return (
    <FormDialog
      title={t("Add an address for alerts", "添加提醒地址")}
      note={t(
        `An experiment names it as ${variable}, and its secret as ${variable}_SECRET.`,
        `在实验中，地址的变量填 ${variable}，签名密钥的变量填 ${variable}_SECRET。`,
      )}
      save={save}
      lacking={lacking}
      close={close}
    >
      {(["name", "address", "secret"] as const).map((part) => (
        <Field label={labels[part]}>
          <Text
            label={labels[part]}
            value={typed[part]}
            set={(text) => setTyped({ ...typed, [part]: text })}
          />
        </Field>
      ))}
    </FormDialog>
  );
}

export const addAlertAddress = () => openDialog((close) => <AddressDialog close={() => close()} />);
