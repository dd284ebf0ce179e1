import { Command, Option } from "commander";
import { numberFrom } from "./options.js";
import { encoderCrfTraining } from "./train/encoder-crf.js";
import { semaforTraining } from "./train/semafor.js";
import { yangMitchellTraining } from "./train/yang-mitchell.js";

/** Every system that can be trained. Each adds its own flags and its action to a command. */
export const TRAININGS = {
  "encoder-crf": encoderCrfTraining,
  "yang-mitchell": yangMitchellTraining,
  semafor: semaforTraining,
} satisfies Record<string, (command: Command) => Command>;

type SystemName = keyof typeof TRAININGS;

function systemOption(): Option {
  return new Option("--system <name>", "what to train; with --help, lists that system's flags")
    .choices(Object.keys(TRAININGS))
    .default("encoder-crf");
}

/** The flags differ by system, so this reads only `--system` and leaves the rest to `systemCommand`. */
export function trainCommand(): Command {
  return new Command("train")
    .description("train a bundle")
    .addOption(systemOption())
    .helpOption(false)
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async ({ system }: { system: SystemName }, { args }: Command) => {
      await systemCommand(system).parseAsync(args, { from: "user" });
    });
}

export function systemCommand(system: SystemName): Command {
  const command = new Command("framespan train")
    .showHelpAfterError(`Run "framespan train --system ${system} --help" for the options.`)
    .addOption(systemOption())
    .requiredOption("--out <folder>", "a new folder for the bundle")
    .option("--name <name>", "the bundle's name (default: that of its folder)")
    .option("--seed <number>", "fixes every random choice", numberFrom("whole number", 0), 1);
  return TRAININGS[system](command);
}
