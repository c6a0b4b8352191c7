import './dialog.css';
import { useLayoutEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { focusPaneInput } from '../workspace/pane-focus';

interface Look {
  /** Its name for assistive technology. */
  label: string;
  className?: string;
  role?: 'alertdialog';
}

interface Shown extends Look {
  key: number;
  content: ReactNode;
  dismiss: () => void;
}

const useDialog = create<{ shown: Shown | null }>(() => ({ shown: null }));
let lastKey = 0;

export function isDialogOpen(): boolean {
  return useDialog.getState().shown !== null;
}

export function onDialogChange(listener: () => void): void {
  useDialog.subscribe(listener);
}

/**
 * Shows a modal dialog in place of any other, and gives what `close` was called with: undefined if it
 * was dismissed. It takes the keyboard at once, on its `data-autofocus` element, and gives it back to
 * the focused pane, so that no key is ever typed into the wrong place.
 */
export function showDialog<Result>(
  look: Look,
  render: (close: (result?: Result) => void) => ReactNode,
): Promise<Result | undefined> {
  useDialog.getState().shown?.dismiss();
  return new Promise((resolve) => {
    const key = ++lastKey;
    const close = (result?: Result): void => {
      if (useDialog.getState().shown?.key !== key) return;
      flushSync(() => useDialog.setState({ shown: null }));
      focusPaneInput();
      resolve(result);
    };
    const shown = { ...look, key, content: render(close), dismiss: () => close() };
    flushSync(() => useDialog.setState({ shown }));
  });
}

function Modal({ shown }: { shown: Shown }): ReactElement {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    element.current?.showModal();
    element.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
  }, []);
  return (
    <dialog
      ref={element}
      className={`dialog ${shown.className ?? ''}`}
      role={shown.role}
      aria-label={shown.label}
      closedby="any"
      onCancel={(event) => {
        event.preventDefault();
        shown.dismiss();
      }}
      onClose={shown.dismiss}
    >
      {shown.content}
    </dialog>
  );
}

export function DialogHost(): ReactElement | null {
  const shown = useDialog((state) => state.shown);
  return shown && <Modal key={shown.key} shown={shown} />;
}
