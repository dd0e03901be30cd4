import type { Command } from "../command.ts";
import { pauseCommand } from "./pause.ts";

export const command: Command = pauseCommand(false);
