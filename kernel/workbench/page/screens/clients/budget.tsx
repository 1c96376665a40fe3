import type { Client } from "./standing";
import { Amount, FormDialog, Field, h, openDialog, post, refresh, t } from "sounding";
import { useState } from "sounding";

function BudgetDialog({ client, close }: { client: Client; close: () => void }) {
  const [budget, setBudget] = useState<number | string | undefined>(
    client.monthly_budget ?? undefined,
  );
  const label = t("Monthly budget, in CNY", "每月预算（元）");
  const help = t(
    "Paid work for this client stops there, scheduled or not. Each paid platform then needs all its prices. Leave it empty for no limit.",
    "达到预算后，这位客户的付费运行（包括定时运行）都会停止。设置预算后，付费平台必须填全单价（含联网搜索）。留空表示不限。",
  );
  const save = async () => {
    await post("clients", { name: client.name, monthly_budget: budget ?? null });
    close();
    refresh();
  };
  const lacking =
    typeof budget === "string" && t("Enter digits only, such as 5000.", "请只填写数字，如 5000。");
  return (
    <FormDialog title={t("Budget", "设置预算")} save={save} lacking={lacking} close={close}>
      <Field label={label} help={help}>
        <Amount label={label} value={budget} set={setBudget} />
      </Field>
    </FormDialog>
  );
}

export const editBudget = (client: Client) =>
  openDialog((close) => <BudgetDialog client={client} close={() => close()} />);
