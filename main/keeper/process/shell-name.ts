const SHELL_NAME = /^-?((ba|da|z|k|mk|c|tc|a|fi|elvi|xon|pw)?sh|nu)$/;

export function isShellName(name: string): boolean {
  return SHELL_NAME.test(name);
}
