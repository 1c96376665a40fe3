import { ComparePage } from "./compare";
import type { Report } from "./data";
import { fitToPaper } from "./paper";
import { ReportPage } from "./report";
import { isPaper } from "@sounding/edition";
import type { Comparison } from "@sounding/report";
import { h, render } from "preact";

const text = document.getElementById("data")?.textContent ?? "";
const data = JSON.parse(text) as Report | { comparison: Comparison };
render(
  "comparison" in data ? (
    <ComparePage comparison={data.comparison} />
  ) : (
    <ReportPage report={data} />
  ),
  document.body.appendChild(document.createElement("div")),
);
if (isPaper) fitToPaper();
