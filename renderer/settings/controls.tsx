import { useEffect, useEffectEvent, useId, useRef, type ReactElement, type ReactNode } from 'react';

export interface ControlProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

function capitalized(word: string): string {
  return word === 'tmux' ? word : word.charAt(0).toUpperCase() + word.slice(1);
}

/** Radio buttons in a row. `children` draws a choice, in place of its name. */
export function Choice<Value extends string>(
  props: ControlProps<Value> & {
    options: readonly Value[];
    children?: (option: Value) => ReactNode;
  },
): ReactElement {
  const id = useId();
  return (
    <div className="setting" role="radiogroup" aria-labelledby={id}>
      <span id={id}>{props.label}</span>
      <div className={props.children ? 'setting-cards' : 'setting-segments'}>
        {props.options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={id}
              checked={option === props.value}
              onChange={() => props.onChange(option)}
            />
            {props.children?.(option)}
            {capitalized(option)}
          </label>
        ))}
      </div>
    </div>
  );
}

/** It reports on Enter, on leaving and on a step of its arrows, never half a number. */
export function Field(
  props: ControlProps<string> & {
    range?: { min: number; max: number; step: number };
    placeholder?: string;
    note?: string;
  },
): ReactElement {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const report = useEffectEvent(() => {
    // The browser gives what is not a number as empty, which would mean the default.
    if (input.current?.validity.badInput) input.current.reportValidity();
    else props.onChange(input.current?.value.trim() ?? '');
  });
  // React's onChange is the DOM's `input`, which fires at every key.
  useEffect(() => {
    const element = input.current;
    // Leaving the window fires `change` too, on half a number, and then it does not fire again.
    let isPutOff = false;
    const listening = new AbortController();
    const on = (type: string, isDue: (event: Event) => boolean): void =>
      element?.addEventListener(
        type,
        (event) => {
          if (!isDue(event)) return;
          isPutOff = !document.hasFocus();
          if (!isPutOff) report();
        },
        { signal: listening.signal },
      );
    on('change', () => true);
    on('blur', () => isPutOff);
    on('keydown', (event) => isPutOff && event instanceof KeyboardEvent && event.key === 'Enter');
    return () => listening.abort();
  }, []);
  useEffect(() => {
    if (input.current) input.current.value = props.value;
  }, [props.value]);
  return (
    <div className="setting">
      <label htmlFor={id}>{props.label}</label>
      <div className="setting-field">
        <input
          ref={input}
          id={id}
          className="field"
          type={props.range ? 'number' : 'text'}
          placeholder={props.placeholder}
          aria-describedby={`${id}-note`}
          {...props.range}
        />
        <span id={`${id}-note`}>{props.note}</span>
      </div>
    </div>
  );
}

/** For options that the user's own settings add to, which a row could not hold. */
export function Select(
  props: ControlProps<string> & { options: [value: string, label: string][] },
): ReactElement {
  const id = useId();
  return (
    <div className="setting">
      <label htmlFor={id}>{props.label}</label>
      <div className="setting-field">
        <select
          id={id}
          className="field"
          value={props.value}
          onChange={({ target }) => props.onChange(target.value)}
        >
          {props.options.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}
