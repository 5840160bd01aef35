export { asModel, type Classifier, type Pipeline, pipeline, type Preprocessor } from "./pipeline";
