import { type Grammar, type Option, type Value, valuedGlobals } from "./grammar.ts";

/** A completion script that needs neither the bash-completion package nor a bash newer than macOS's. */
export function bashScript(grammar: Grammar): string {
  const { global, commands } = grammar;
  const names = (options: Option[]) => options.map(({ name }) => name).join(" ");
  const offer = (value: Value) => value === "file" ? "files=1" : `words='${value.join(" ")}'`;
  const values = (command: string, options: Option[]) =>
    options.flatMap(({ name, value }) => value ? [`    ${command}:${name}) ${offer(value)} ;;`] : []);
  return `_monitor() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} command= words= files= flags= i
  for ((i = 1; i < COMP_CWORD; i++)); do
    case \${COMP_WORDS[i]} in
      ${valuedGlobals(grammar).join("|")}) [[ \${COMP_WORDS[++i]} == = ]] && ((i++)) ;;
      ${commands.map(({ name }) => name).join("|")}) command=\${COMP_WORDS[i]}; break ;;
    esac
  done
  # Bash splits --flag=value into three words.
  if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=\${COMP_WORDS[COMP_CWORD-2]}; fi
  case $command:$previous in
${[...values("*", global), ...commands.flatMap(({ name, options }) => values(name, options))].join("\n")}
    *)
      case $command in
        '') words='${commands.map(({ name }) => name).join(" ")}' ;;
${
    commands.map(({ name, options, operand }) =>
      `        ${name}) flags='${names(options)}' ${offer(operand)} ;;`
    ).join("\n")
  }
      esac
      [[ $current == -* ]] && words="$flags ${names(global)}" files= ;;
  esac
  if [[ $files ]]; then
    COMPREPLY=()
  else
    compopt +o default 2>/dev/null
    COMPREPLY=($(compgen -W "$words" -- "$current"))
  fi
}
complete -o default -F _monitor monitor`;
}
