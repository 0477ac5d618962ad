import { folderWith } from './folders.ts';
import { inRepo } from './paths.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

/** Three skills, of which one is nested and one was saved on Windows. Their manifests list seven files. */
const SKILLS = {
  'pdf-forms/SKILL.md':
    '---\nname: pdf-forms\ndescription: >\n  Fill in PDF forms. Use it when the user\n  has a form to complete.\nlicense: MIT\nmetadata:\n  version: "1.0"\n---\n# Filling forms\n\n1. Run `scripts/fill.py`.\n2. Check each **required** field.\n',
  'pdf-forms/assets/logo.png': Buffer.from(PIXEL, 'base64'),
  'pdf-forms/references/表单 说明.md': '# 表单\n\n每个字段都要填写。\n',
  'pdf-forms/scripts/fill.py': 'print("filled")\n',
  'refunds/SKILL.md': '\uFEFF---\r\nname: refunds\r\ndescription: 处理退款。\r\n---\r\n# Refunds\r\n',
  'refunds/by-card/SKILL.md': '---\nname: by-card\ndescription: Refund to a card.\n---\nAsk the bank.\n',
};

/** The argv of the official SDK's server for these skills, with some files changed or added. */
export const sdkSkills = (changes: Record<string, string> = {}): string[] => [
  process.execPath,
  inRepo('e2e/servers/skills-server.mjs'),
  folderWith({ ...SKILLS, ...changes }),
];

export const faultySkills = (...faults: string[]): string[] => [
  process.execPath,
  inRepo('e2e/servers/faulty-skills-server.mjs'),
  ...faults,
];
