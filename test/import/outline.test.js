const assert = require("node:assert/strict");
const { test } = require("node:test");
const { outlined } = require("../../dist/scripts/import/outline");
const { partsOf } = require("../../dist/scripts/notebook/parts");
const { code, markdown } = require("../support/command");

/** Cells are given apart by " | ", C is the course's code, and S the student's. A part is indented, and "?" marks a placeholder. */
function outlineOf(sketch) {
  const kinds = { C: code(""), S: { ...code(""), metadata: { tags: ["solution"] } } };
  const cells = sketch.split(" | ").map((text) => kinds[text] ?? markdown(text));
  const parts = partsOf({ cells: outlined(cells, "hw") }, "");
  return parts.flatMap(({ question, title, gaps }, k) => {
    const mark = gaps.length > 0 ? "?" : "";
    if (!title) return question + mark;
    return [...(question === parts[k - 1]?.question ? [] : [question]), `  ${title}${mark}`];
  });
}

test("questions and parts are found at whatever level, and however they are written", () => {
  const cases = {
    "C | C": ["hw"],
    "## 1. A | C | ## (Optional) 2. B | C": ["1. A", "(Optional) 2. B"],
    "# Exercise 7:\n# Clusters | ## 1 Means | ### 1.1 A | C | ## 2 PCA | ### 2.1 B | C": [
      "Exercise 7:",
      "1 Means",
      "  1.1 A",
      "2 PCA",
      "  2.1 B",
    ],
    "# Week 5\n\nRules. | # Problem 5.1 | C | ## Scale | S | ## Plot | S": [
      "Week 5",
      "Problem 5.1",
      "  Scale",
      "  Plot",
    ],
    "# HW\n\nA | ## Trees | ### 1.1 A | C | ## Optional Exercises | ## 2 Forests | ### 2.1 B | C": [
      "HW",
      "Trees",
      "  1.1 A",
      "2 Forests",
      "  2.1 B",
    ],
    "# HW | ### Setup | C | ### Q1 | C | #### Hint | ### Q2 | Prove it.": ["HW", "Q1", "Q2?"],
    "# HW\n\nRules. | ## Rules | ## Exercise 1\n\nA | ### 1.1 A | C | #### Hint | C | ### 1.2 B | C | ## Exercise 2 | C":
      ["HW", "Exercise 1", "  1.1 A", "  1.2 B", "Exercise 2"],
    "# One\n\nA | ## A | C | # Two\n\nB | ### B | S": ["One", "  A", "Two", "  B"],
    "# HW\n\nA | ## Trees\n\nB | ### Grow | C | ## Forests\n\nB | ### Bag | C": [
      "HW",
      "  Trees",
      "  Forests",
    ],
    "## Question 1\n\nA | ## Question 1a | C | ## Question 1b | Why? | ## Question 2 | C": [
      "Question 1",
      "  Question 1a",
      "  Question 1b?",
      "Question 2",
    ],
    "# HW\n\nA | ## Q1 | ## Answer: | C | ## Q2 | # Hint | C": ["HW", "Q1", "Q2"],
    "## (a) | C | ## (b) | C": ["hw", "  (a)", "  (b)"],
    "**Problem 1** A | (a) Do it. | C | b) Again. | C | **Problem 2** B | Question 2 showed this. | C":
      ["Problem 1", "  (a)", "  b)", "Problem 2"],
    "<center><h3>Task 1</h3></center> | C | <H3>Task 2</H3> | C": ["Task 1", "Task 2"],
    "# HW | $$\na\n=\nb\n$$ | <!-- ## Q1 --> | C": ["HW"],
    "# HW\n\nA | <!--\nBEGIN QUESTION\nname: q1_2\n-->\nDo it. | C": ["HW", "Question 1", "  q1.2"],
    "# HW | ### Question 1 | S | ### Question 2a | S | ### Question 2b | S | ### Question 3 | S": [
      "HW",
      "Question 1",
      "Question 2",
      "  Question 2a",
      "  Question 2b",
      "Question 3",
    ],
    "# HW\n# Ada Byron | C | # Sums | S | # Before you submit | C | ## Submission | C": [
      "HW",
      "Sums",
    ],
    "# HW | ## Ada Byron | ## Q1 | Why? | ## Submission | C": ["HW", "Q1?"],
    "# HW | ## Q1\n\nShow that a = b. | We have a = c and c = b. | ## Example | ## Q2\n\nAn overview.":
      ["HW", "Q1", "Q2"],
    "# Problem 4\n\nA\n\n## Part A\n\nShow.\n\n## Part B\n\nShow.": [
      "Problem 4",
      "  Part A?",
      "  Part B?",
    ],
  };
  const found = Object.keys(cases).map((sketch) => [sketch, outlineOf(sketch)]);
  assert.deepEqual(Object.fromEntries(found), cases);
});
