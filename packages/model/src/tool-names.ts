/** What all four formats accept. Gemini is the one that refuses a digit or a hyphen at the start. */
const ACCEPTED = /^[A-Za-z_][\w-]{0,63}$/;
const MAX_LENGTH = 64;

export interface NamedTool {
  /** The name on its server. */
  name: string;
  /** A label that tells several servers apart. */
  server?: string;
}

export interface ToolNames<Tool extends NamedTool> {
  /** In the given order. Show `modelName` wherever it differs from `name`. */
  tools: (Tool & { modelName: string })[];
  /** The tool that a model means by a name. */
  find(modelName: string): (Tool & { modelName: string }) | undefined;
  /** The name that a model sees for the first tool with this name. */
  modelNameOf(name: string): string | undefined;
}

function acceptable(name: string): string {
  const cleaned = name.replace(/[^\w-]+/g, '_');
  if (!/[A-Za-z\d]/.test(cleaned)) return 'tool';
  return (/^[A-Za-z_]/.test(cleaned) ? cleaned : `_${cleaned}`).slice(0, MAX_LENGTH);
}

/** Gives each tool a name that is unique and that providers accept. A name that is both already stays as it is. */
export function toolNames<Tool extends NamedTool>(given: readonly Tool[]): ToolNames<Tool> {
  const counts = new Map<string, number>();
  for (const { name } of given) counts.set(name, (counts.get(name) ?? 0) + 1);
  const stays = (name: string) => counts.get(name) === 1 && ACCEPTED.test(name);
  const taken = new Set(given.map(({ name }) => name).filter(stays));
  const nextNumbers = new Map<string, number>();

  const rename = ({ name, server }: Tool): string => {
    const base = acceptable(server && counts.get(name) !== 1 ? `${server.slice(0, 20)}__${name}` : name);
    let candidate = base;
    while (taken.has(candidate)) {
      const number = nextNumbers.get(base) ?? 2;
      nextNumbers.set(base, number + 1);
      candidate = `${base.slice(0, MAX_LENGTH - 1 - String(number).length)}_${number}`;
    }
    taken.add(candidate);
    return candidate;
  };

  const tools = given.map((tool) => ({ ...tool, modelName: stays(tool.name) ? tool.name : rename(tool) }));
  const byModelName = new Map(tools.map((tool) => [tool.modelName, tool]));
  return {
    tools,
    find: (modelName) => byModelName.get(modelName),
    modelNameOf: (name) => tools.find((tool) => tool.name === name)?.modelName,
  };
}
