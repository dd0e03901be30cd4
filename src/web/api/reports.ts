import * as z from "zod";
import * as s from "./shapes.ts";
import { SORTS } from "../../app/review/choose.ts";
import { readRegister, STATUSES } from "../../app/review/register.ts";
import { MAX_ITEMS, MAX_PICTURE_BYTES } from "../../app/review/report.ts";
import { BYTE_ORDER_MARK } from "../../report/csv.ts";
import { count } from "../../util/text.ts";
import { download, endpoint } from "../endpoint.ts";

const time = s.text.max(100).optional();

export const REPORTS = {
  "GET /report": endpoint({
    summary: "The register of changes in a period, as CSV or as a page",
    needs: "read",
    input: {
      format: z.enum(["csv", "html"]).optional(),
      since: time,
      until: time,
      tags: s.tags,
      status: z.enum(STATUSES).optional(),
      importance: z.array(s.IMPORTANCE).max(3).optional(),
      sort: z.enum(SORTS).optional(),
      consumer: s.consumer,
    },
    output: "text/csv",
    atOnce: 2,
    async run({ format, ...query }, { context }) {
      const { blindSpots, registerCsv, registerPage } = await import("../../report/register.ts");
      const register = format === "html"
        ? readRegister(context, { ...query, limit: MAX_ITEMS }, MAX_PICTURE_BYTES)
        : readRegister(context, query);
      const notes = [
        register.items.length === 0 && "It is empty: nothing that you chose was told in that period.",
        register.left_out > 0 &&
        `It leaves out the ${query.sort === "importance" ? "last" : "latest"} ${
          count(register.left_out, "change")
        }. A spreadsheet holds all.`,
        ...blindSpots(register),
      ].filter((note) => note !== false);
      const [content, type] = format === "html"
        ? [registerPage(register), "html"]
        : [BYTE_ORDER_MARK + registerCsv(register), "csv"];
      return download(`${content}\n`, `text/${type}; charset=utf-8`, `changes.${type}`, context.now(), notes);
    },
  }),
};
