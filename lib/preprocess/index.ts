export { type ColumnOptions, ColumnTransformer } from "./column-transformer";
export { type CountOptions, CountVectorizer } from "./count-vectorizer";
export { OneHotEncoder, type OneHotOptions, OrdinalEncoder, type OrdinalOptions } from "./encoders";
export { type ImputerOptions, SimpleImputer } from "./imputer";
export { asModel, type Pipeline, pipeline } from "./pipeline";
export { PolynomialFeatures, type PolynomialOptions } from "./polynomial-features";
export { MinMaxScaler, StandardScaler } from "./scalers";
export type { Model, Preprocessor } from "./steps";
export { TableEncoder, type TableEncoderOptions } from "./table-encoder";
