# ranger's and glmnet's side of one job. job.ts describes the job and the result.
job <- jsonlite::fromJSON(Sys.getenv("PSETBOOK_BENCH_JOB"))
job <- c(job, job$input)
suppressMessages(library(job$tool, character.only = TRUE))

# Read a piece at a time, so that loading does not set the peak of memory.
X <- matrix(0, job$data$rows, job$data$cols, dimnames = list(NULL, paste0("x", seq_len(job$data$cols))))
input <- file(job$data$X, "rb")
for (rows in split(seq_len(nrow(X)), (seq_len(nrow(X)) - 1) %/% 100)) {
  X[rows, ] <- matrix(readBin(input, "double", length(rows) * ncol(X)), length(rows), byrow = TRUE)
}
close(input)
y <- readBin(job$data$y, "double", nrow(X))

forest <- function(X, y) {
  ranger(x = X, y = factor(y), num.trees = job$trees, mtry = job$features, min.node.size = 1,
         num.threads = job$threads, oob.error = FALSE, seed = 1, verbose = FALSE)
}

contestant <- function() {
  if (job$tool == "ranger") {
    forest(X, y)
    test <- seq_along(y) %% 3 == 1
    return(function() mean(predict(forest(X[!test, ], y[!test]), X[test, ])$predictions == y[test]))
  }
  W <- glmnet(X, y, lambda = job$lambdas / nrow(X), standardize = FALSE, intercept = FALSE)$beta
  function() sum((y - X %*% as.matrix(W))^2) / 2 + sum(job$lambdas * colSums(abs(as.matrix(W))))
}

# Only Linux tells R its peak.
peak_bytes <- function() {
  if (!file.exists("/proc/self/status")) return(NA)
  1024 * as.numeric(gsub("\\D", "", grep("VmHWM", readLines("/proc/self/status"), value = TRUE)))
}

seconds <- system.time(judge <- contestant())[["elapsed"]]
peak <- peak_bytes()
for (call in seq_len(job$repeats)) seconds <- c(seconds, system.time(contestant())[["elapsed"]])
result <- list(seconds = seconds, peakBytes = peak, summary = judge())
cat(jsonlite::toJSON(result, auto_unbox = TRUE, digits = NA, na = "null"), "\n")
