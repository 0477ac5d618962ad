import { create } from 'zustand';
import { EMPTY_FORM, type TargetForm } from './target-form.ts';

/** Outlives the screen, but stays in memory: it may hold secrets. */
export const useTargetForm = create<TargetForm>(() => EMPTY_FORM);
