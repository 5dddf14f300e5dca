import ts from 'typescript';

export function compile(files: readonly string[], options: ts.CompilerOptions): ts.Program {
  return ts.createProgram(files, {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    strict: true,
    types: [],
    useDefineForClassFields: false,
    declaration: true,
    // That is for `npm run typecheck`.
    noCheck: true,
    ...options,
  });
}

export function emit(program: ts.Program, file?: ts.SourceFile, write?: ts.WriteFileCallback): void {
  const { emitSkipped, diagnostics } = program.emit(file, write);
  if (!emitSkipped) return;
  throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
}
