const { endCell, setHost } = require("../../dist/lib/core/host");

/** Runs `work` under a host that keeps everything, and gives its value, outputs and facts. */
async function capture(work) {
  const [outputs, statuses, facts, pending] = [[], [], [], []];
  const previous = setHost({
    show(output) {
      const at = outputs.push(output) - 1;
      return (replacement) => (outputs[at] = replacement);
    },
    showStatus: () => (status) => statuses.push(status),
    finishInCell: (promise) => pending.push(promise),
    cellCount: () => 0,
    record: (fact) => facts.push(fact),
  });
  try {
    const value = await work();
    endCell();
    await Promise.all(pending);
    return { value, outputs, statuses, facts };
  } finally {
    setHost(previous);
  }
}

module.exports = { capture };
