# The programs behind every command. Set-up installs them under PSETBOOK_HOME.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  # Node 22 lacks V8's quick middle compiler, which short jobs spend most of their time in.
  - nodejs>=24.11,<25
  # 2.18 is the last one for Intel Macs.
  - libtensorflow[version='>=2.18,<2.20',build='cpu*']
  # BLAS and LAPACK, which NumPy uses too.
  - libopenblas>=0.3.30,<0.4
  - jupyterlab=4.6
  - nbconvert-core=7.17
  - nbclient=0.11
  - jupyter_client>=8.10,<9
  - jupytext>=1.17,<2
  - typst=0.15
  # For the tests and the checks of the Python code.
  - poppler>=24,<28
  - ruff=0.16
