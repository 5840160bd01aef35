// The one adapter to OpenBLAS, which holds BLAS and LAPACK. It reads and writes typed arrays in place.
import path from "node:path";
import { lazy } from "../core/lazy";
import { freeCores } from "./free-cores";

export const ROW_MAJOR = 101;
export const COLUMN_MAJOR = 102;
export const AS_IS = 111;
export const TRANSPOSED = 112;
export const UPPER = 121;
export const LOWER = 122;
export const NON_UNIT = 131;
export const LEFT = 141;
export const RIGHT = 142;

/** Each routine's parameters, under the names in its manual. */
const PROTOTYPES = {
  ddot: "double cblas_ddot(int n, double *x, int incx, double *y, int incy)",
  daxpy: "void cblas_daxpy(int n, double alpha, double *x, int incx, double *y, int incy)",
  sdot: "float cblas_sdot(int n, float *x, int incx, float *y, int incy)",
  saxpy: "void cblas_saxpy(int n, float alpha, float *x, int incx, float *y, int incy)",
  dgemv:
    "void cblas_dgemv(int layout, int trans, int m, int n, double alpha, double *a, int lda, double *x, int incx, double beta, double *y, int incy)",
  dgemm:
    "void cblas_dgemm(int layout, int transa, int transb, int m, int n, int k, double alpha, double *a, int lda, double *b, int ldb, double beta, double *c, int ldc)",
  sgemm:
    "void cblas_sgemm(int layout, int transa, int transb, int m, int n, int k, float alpha, float *a, int lda, float *b, int ldb, float beta, float *c, int ldc)",
  dsyrk:
    "void cblas_dsyrk(int layout, int uplo, int trans, int n, int k, double alpha, double *a, int lda, double beta, double *c, int ldc)",
  dtrsv:
    "void cblas_dtrsv(int layout, int uplo, int trans, int diag, int n, double *a, int lda, double *x, int incx)",
  dtrsm:
    "void cblas_dtrsm(int layout, int side, int uplo, int trans, int diag, int m, int n, double alpha, double *a, int lda, double *b, int ldb)",
  domatcopy:
    "void cblas_domatcopy(int layout, int trans, int rows, int cols, double alpha, double *a, int lda, double *b, int ldb)",
  dgeequb:
    "int LAPACKE_dgeequb(int layout, int m, int n, double *a, int lda, double *r, double *c, double *rowcnd, double *colcnd, double *amax)",
  dgetrf: "int LAPACKE_dgetrf(int layout, int m, int n, double *a, int lda, int *ipiv)",
  dgecon:
    "int LAPACKE_dgecon(int layout, char norm, int n, double *a, int lda, double anorm, double *rcond)",
  dgetrs:
    "int LAPACKE_dgetrs(int layout, char trans, int n, int nrhs, double *a, int lda, int *ipiv, double *b, int ldb)",
  dgetri: "int LAPACKE_dgetri(int layout, int n, double *a, int lda, int *ipiv)",
  dpotrf: "int LAPACKE_dpotrf(int layout, char uplo, int n, double *a, int lda)",
  dgeqrf: "int LAPACKE_dgeqrf(int layout, int m, int n, double *a, int lda, double *tau)",
  dorgqr: "int LAPACKE_dorgqr(int layout, int m, int n, int k, double *a, int lda, double *tau)",
  dgesdd:
    "int LAPACKE_dgesdd(int layout, char jobz, int m, int n, double *a, int lda, double *s, double *u, int ldu, double *vt, int ldvt)",
  dgelsd:
    "int LAPACKE_dgelsd(int layout, int m, int n, int nrhs, double *a, int lda, double *b, int ldb, double *s, double rcond, int *rank)",
  dsyevd:
    "int LAPACKE_dsyevd(int layout, char jobz, char uplo, int n, double *a, int lda, double *w)",
  dsyevr:
    "int LAPACKE_dsyevr(int layout, char jobz, char range, char uplo, int n, double *a, int lda, double vl, double vu, int il, int iu, double abstol, int *m, double *w, double *z, int ldz, int *isuppz)",
  dgeev:
    "int LAPACKE_dgeev(int layout, char jobvl, char jobvr, int n, double *a, int lda, double *wr, double *wi, double *vl, int ldvl, double *vr, int ldvr)",
};

/** The threaded LU factorisation can keep large tables on the stack, so calls get as much as a C program's. */
const STACK_BYTES = 2 ** 23;

type Routine = (...given: (number | Float64Array | Float32Array | Int32Array | null)[]) => number;
type Routines = Record<keyof typeof PROTOTYPES, Routine>;

/** One of LAPACK's options, such as "L" for the lower triangle. */
export const letter = (option: string): number => option.charCodeAt(0);

const bridge = lazy((): typeof import("koffi") => module.require("koffi"));

/** Where in memory a buffer starts. */
export const addressOf = (buffer: ArrayBufferLike): number => Number(bridge().address(buffer));

const loaded = lazy(() => {
  // An idle thread spins for 2 to this power of cycles before it sleeps. The default of 26 keeps a
  // core from TensorFlow and from a forest's threads for 20 ms after each call.
  process.env.OPENBLAS_THREAD_TIMEOUT ??= "20";
  const koffi = bridge();
  if (koffi.config().sync_stack_size !== STACK_BYTES)
    koffi.config({ sync_stack_size: STACK_BYTES });
  // Every kernel and command runs the environment's own Node, so this needs no variable to be set.
  const name = process.platform === "darwin" ? "libopenblas.0.dylib" : "libopenblas.so.0";
  const library = koffi.load(path.resolve(process.execPath, "../../lib", name));
  // The callers have checked their entries already.
  library.func("void LAPACKE_set_nancheck(int flag)")(0);
  const routines = Object.entries(PROTOTYPES).map(([key, text]) => [key, library.func(text)]);
  return {
    routines: Object.fromEntries(routines) as Routines,
    mostThreads: library.func("int openblas_get_num_threads()")() as number,
    core: library.func("const char *openblas_get_corename()")() as string,
    setThreads: library.func("void openblas_set_num_threads(int count)"),
  };
});

/**
 * Threads wait for each other at every call, and where two notebooks share the cores each wait takes
 * milliseconds: backpropagation then ran 28 times as slowly. So a call gets threads only from this many
 * multiplications, about a millisecond's work. Below it they save 10% of a job or so. A larger call gets
 * only the cores that are free, or `eigh` in two notebooks at once would run 19 times as slowly.
 */
export const THREADED_WORK = 2 ** 26;
let threads = 0;

/** The routines, ready for a call of about this many multiplications. LAPACK's return 0 after success. */
export function openblas(work = 0): Routines {
  const { routines, mostThreads, setThreads } = loaded();
  const wanted = work < THREADED_WORK ? 1 : Math.min(mostThreads, freeCores());
  if (threads !== wanted) setThreads((threads = wanted));
  return routines;
}

/** On processors with AVX-512, OpenBLAS does a product of up to this many multiplications without copying its factors. */
export function directWork(): number {
  return ["SkylakeX", "Cooperlake", "SapphireRapids"].includes(loaded().core) ? 1e6 : 0;
}
