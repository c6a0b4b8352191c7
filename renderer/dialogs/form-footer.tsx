import type { ReactElement, ReactNode } from 'react';

interface Props {
  onCancel: () => void;
  /** What the button that submits says. */
  children: ReactNode;
}

export function FormFooter({ onCancel, children }: Props): ReactElement {
  return (
    <footer>
      <button type="button" className="button" onClick={() => onCancel()}>
        Cancel
      </button>
      <button type="submit" className="button primary">
        {children}
      </button>
    </footer>
  );
}
