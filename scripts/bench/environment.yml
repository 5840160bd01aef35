# The peers that `npm run bench` measures against, in an environment of their own.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - scikit-learn
  - pandas
  - scipy
  - statsmodels
  - matplotlib-base
  - ipykernel
  - nbconvert-core
  - r-ranger
  - r-glmnet
  - r-jsonlite
