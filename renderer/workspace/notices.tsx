import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../shared/errors';
import { useStore } from '../bridge/store';

/** Long enough to read a line twice. */
const SHOWN_MS = 5000;

const useFailure = create<{ message: string | null }>(() => ({ message: null }));
let timer: ReturnType<typeof setTimeout> | undefined;

export function showFailure(error: unknown): void {
  useFailure.setState({ message: messageOf(error) });
  clearTimeout(timer);
  timer = setTimeout(() => useFailure.setState({ message: null }), SHOWN_MS);
}

/** Problems stay until they are mended. A refused command shows for a moment. */
export function Notices(): ReactElement {
  const problems = useStore((store) => store.problems);
  const failure = useFailure((state) => state.message);
  return (
    <div role="alert">
      {problems.map((problem) => (
        <p key={problem} className="problem">
          <TriangleAlert size={14} aria-hidden />
          {problem}
        </p>
      ))}
      {failure && <p className="toast">{failure}</p>}
    </div>
  );
}
