// Whom and what a report's page is made for. In the workbench, both are false.

const { audience, medium } = document.documentElement.dataset;

export const isForClient = audience === "client";

/** It is laid out once, for a PDF, and nothing on it can be clicked. */
export const isPaper = medium === "paper";
