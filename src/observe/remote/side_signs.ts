/** A product's side signs, which go to a worker with its order and come back with its reply. */
import * as z from "zod";
import type { SideSigns } from "../../core/recorded/product.ts";
import { shape } from "./documents.ts";

/** Their schema. */
export const SIDE_SIGNS: z.ZodType<SideSigns> = shape<SideSigns>({
  labels: z.int().min(0),
  price: z.number().optional(),
  data_price: z.number().optional(),
  data_is_newer: z.literal(true).optional(),
});
