export {
  hasOtherMemberSchema,
  itemFieldAt,
  itemFieldsOf,
  keyFieldOf,
  otherMemberOf,
  PAGE_ROWS,
  propertiesOf,
} from './children.ts';
export { keyCompletions, valueCompletions } from './completions.ts';
export { branchLabels, choiceLabels, constraintsOf, isBase64, isSecret, typeName } from './describe.ts';
export { dialectOf } from './dialect.ts';
export { diffSchemas } from './diff/diff-schemas.ts';
export { type Difference, formatSteps, keywordDifference } from './diff/difference.ts';
export { canonical } from './diff/meaning.ts';
export { resolverOf, usablePattern } from './document.ts';
export {
  draftFromJson,
  draftToEditorText,
  draftToJson,
  type FormDraft,
  isJsonNumber,
  isNewerDraft,
  writeNode,
} from './draft.ts';
export { ABSENT, type DraftNode, draftOf, jsonNode } from './draft-node.ts';
export { FORMAT_EXAMPLES, limit } from './example-scalars.ts';
export { branchesOf, type Field, isContainer, keyword, rootField, stringKeyword } from './field.ts';
export { headerAnnotations } from './header-annotations.ts';
export { schemaOfPrompt } from './prompt-schema.ts';
export { type Subschema, subschemas } from './subschemas.ts';
export { expandTemplate, schemaOfTemplate } from './uri-template.ts';
export {
  choiceIndex,
  type Entry,
  emptyNode,
  entriesOf,
  fits,
  isJson,
  objectNode,
  type View,
  viewOf,
  withBranchValue,
} from './view.ts';
export {
  isDefinite,
  isFormatViolation,
  isNotAllowed,
  missingField,
  TOO_SLOW,
  timeLimitMs,
  unchecked,
  type Violation,
} from './violation.ts';
