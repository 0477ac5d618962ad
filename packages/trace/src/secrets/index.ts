export { mayShowSecret, SecretMasker } from './secret-masker.ts';
export { joinWrapped, WrappedSecrets } from './wrapped-lines.ts';
