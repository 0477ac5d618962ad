// What the page is told about skills.

/** `unverifiable`: there is no valid digest and size to compare with. `unlisted`: the manifest leaves the file out. */
export type FileState = 'verified' | 'differs' | 'unreadable' | 'unlisted' | 'unverifiable' | 'not-checked';

export interface SkillSummary {
  uri: string;
  name?: string;
  description?: string;
  /** False if only `skills/get` gave it. */
  isListed: boolean;
  isDynamic: boolean;
  /** How many files are in each state. */
  states: Partial<Record<FileState, number>>;
}

export interface SkillFileView {
  uri: string;
  /** From the skill's folder, or the URI of a file outside it. */
  path: string;
  /** Absent for a folder. */
  state?: FileState;
  size?: number;
  digest?: string;
  /** The log row of its latest read in this connection. */
  row?: number;
}

export interface SkillDetail extends SkillSummary {
  /** Exact JSON. */
  frontmatter?: string;
  /** SKILL.md first. Folders are included if the server can list them. */
  files: SkillFileView[];
  /** The log row of its latest `skills/get`. */
  getRow?: number;
}

/** Estimates in tokens. A file is counted once it has been read, and a binary file never. */
export interface SkillCost {
  always: number;
  onUse?: number;
  others: { files: number; bytes: number; counted: number; tokens: number };
}
