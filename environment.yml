# The programs behind every command. Set-up installs them under PSETBOOK_HOME.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  # Node 20 cannot load this libtensorflow, and tfjs-node 4.22 calls functions that Node 23 removed.
  - nodejs>=22.15,<23
  - libtensorflow=2.19.1=cpu*
  - jupyterlab=4
  - nbconvert-core=7
  - jupytext
  - pandoc=3.12
  - typst=0.15
  # For the tests and the checks of the Python code.
  - poppler
  - ruff
