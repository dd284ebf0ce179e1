import type { Command } from "commander";
import { CACHE_FOLDER } from "../../src/cache-folder.js";
import { program } from "../../src/cli/program.js";
import { systemCommand, TRAININGS } from "../../src/cli/train.js";

/** A line for each command, argument, flag, choice and default. */
export function commandSurface(): string[] {
  const systems = Object.keys(TRAININGS) as (keyof typeof TRAININGS)[];
  return [
    ...linesOf(program(), "command framespan"),
    ...systems.flatMap((system) => linesOf(systemCommand(system), `command framespan train (${system})`)),
  ];
}

function linesOf(command: Command, name: string): string[] {
  const needed = [
    ...command.registeredArguments.filter(({ required }) => required).map((argument) => argument.name()),
    ...command.options.filter(({ mandatory }) => mandatory).map(({ long }) => long),
  ];
  return [
    `${name} needs: ${needed.join(" ")}`.trim(),
    ...command.registeredArguments.map(
      ({ variadic }, place) => `${name} argument ${place}${variadic ? "..." : ""}`,
    ),
    ...command.options.flatMap(({ long, short, required, argChoices = [], defaultValue }) => [
      ...[long, short].flatMap((flag) => (flag ? `${name} ${flag}${required ? " VALUE" : ""}` : [])),
      ...argChoices.map((choice) => `${name} ${long} takes ${choice}`),
      ...(defaultValue === undefined
        ? []
        : [`${name} ${long} defaults to ${String(defaultValue).replace(CACHE_FOLDER, "CACHE")}`.trim()]),
    ]),
    ...command.commands.flatMap((subcommand) => linesOf(subcommand, `${name} ${subcommand.name()}`)),
  ];
}
