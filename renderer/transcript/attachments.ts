import { z } from 'zod';
import { create } from 'zustand';

/** Counts changes. The paths are kept beside the draft, so they follow a pane to another window. */
const useChanges = create<number>(() => 0);

const keyOf = (pane: string): string => `attachments:${pane}`;

function attachmentsOf(pane: string): string[] {
  const stored: unknown = JSON.parse(localStorage.getItem(keyOf(pane)) ?? '[]');
  return z.array(z.string()).catch([]).parse(stored);
}

function store(pane: string, paths: string[]): void {
  if (paths.length === 0) localStorage.removeItem(keyOf(pane));
  else localStorage.setItem(keyOf(pane), JSON.stringify(paths));
  useChanges.setState((count) => count + 1, true);
}

export function attach(pane: string, paths: string[]): void {
  store(pane, [...new Set([...attachmentsOf(pane), ...paths])]);
}

export function detach(pane: string, paths: string[]): void {
  const kept = attachmentsOf(pane).filter((path) => !paths.includes(path));
  store(pane, kept);
}

/** The files that will go with the pane's next message. */
export function useAttachments(pane: string): string[] {
  useChanges();
  return attachmentsOf(pane);
}
