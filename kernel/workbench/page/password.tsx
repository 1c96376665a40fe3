import { FormDialog, Field, h, openDialog, post, t, toast, useState } from "sounding";

function PasswordDialog({ close }: { close: () => void }) {
  const [typed, setTyped] = useState({ current: "", new: "", again: "" });
  const field = (name: keyof typeof typed, label: string, help?: string) => (
    <Field label={label} help={help}>
      <input
        type="password"
        aria-label={label}
        autocomplete={name === "current" ? "current-password" : "new-password"}
        value={typed[name]}
        onInput={(event) => setTyped({ ...typed, [name]: event.currentTarget.value })}
      />
    </Field>
  );
  const save = async () => {
    await post("password", { current: typed.current, new: typed.new });
    close();
    toast(t("Changed. Your other devices are logged out.", "密码已修改，其他设备已退出登录。"));
  };
  const lacking = typed.new !== typed.again && t("The two differ.", "两次输入的新密码不一致。");
  return (
    <FormDialog
      title={t("Change password", "修改密码")}
      save={save}
      lacking={lacking}
      close={close}
    >
      {field("current", t("Present password", "当前密码"))}
      {field("new", t("New password", "新密码"), t("At least 10 letters.", "至少 10 个字符。"))}
      {field("again", t("New password again", "再次输入新密码"))}
    </FormDialog>
  );
}

export const changePassword = () => openDialog((close) => <PasswordDialog close={() => close()} />);
