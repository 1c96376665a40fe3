import { comparePage } from "./compare";
import type { Comparison, Report } from "./data";
import { reportPage } from "./report";

const text = document.getElementById("data")?.textContent ?? "";
const data = JSON.parse(text) as Report | { comparison: Comparison };
document.body.append("comparison" in data ? comparePage(data.comparison) : reportPage(data));
