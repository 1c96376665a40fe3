import { h } from "preact";

const ring = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18";

const strokes = {
  logo: "M12 7.5v.01M7.9 11a5.2 5.2 0 0 0 8.2 0M4.9 14.4a9.4 9.4 0 0 0 14.2 0",
  flask: "M9 3h6M10 3v6L4.6 18.6A1.6 1.6 0 0 0 6 21h12a1.6 1.6 0 0 0 1.4-2.4L14 9V3M7 15h10",
  trend: "M4 4v16h16M8 15l4-5 3 3 5-7",
  compare: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
  history: `${ring}M12 7v5l3 2`,
  team: "M9 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8M2 21a7 6 0 0 1 14 0M16 4.5a4 4 0 0 1 0 7M22 21a7 6 0 0 0-4-5.4",
  clients: "M3 8h18v12H3zM9 8V4h6v4M3 13h18",
  person: "M12 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8M5 21a7 6 0 0 1 14 0",
  blocks: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM17 14v6M14 17h6",
  plus: "M12 5v14M5 12h14",
  play: "M7 4.5v15l12-7.5z",
  stop: "M6 6h12v12H6z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  alert: `${ring}M12 7.5v5.5M12 16.5v.01`,
  search: "M11 4a7 7 0 1 0 0 14a7 7 0 0 0 0-14M16 16l5 5",
  download: "M12 4v11M7 10l5 5 5-5M4 20h16",
  upload: "M12 15V4M7 9l5-5 5 5M4 20h16",
  open: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  back: "M15 5l-7 7 7 7",
};

export type IconName = keyof typeof strokes;

export const Icon = ({ name }: { name: IconName | { path: string } }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={typeof name === "string" ? strokes[name] : name.path} />
  </svg>
);
