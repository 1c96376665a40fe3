// Reports to send, as the server lists them.

import { address, t } from "sounding";

export interface Link {
  id: string;
  created_by: string;
  created_at: string;
  expires_at: string;
}

export interface KeptReport {
  id: string;
  client: string | null;
  experiment: string;
  title: string;
  language: string;
  runs: string[];
  period: string | null;
  partial: boolean;
  outdated: boolean;
  archived: boolean;
  files: { name: string; bytes: number }[];
  created_at: string;
  expires_at: string | null;
  /** A viewer is given none of these. */
  commentary?: string;
  author?: string | null;
  links?: Link[];
}

export const reportAddress = ({ id }: KeptReport, name: string, view = false) =>
  address(`reports/${id}/files/${encodeURIComponent(name)}`, { view: view ? 1 : null });

/** Of "2026-12". */
export const monthName = (month: string) =>
  new Date(`${month}-15`).toLocaleDateString(t("en", "zh-CN"), { year: "numeric", month: "long" });
