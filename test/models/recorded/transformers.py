"""The recorded cases of the transformers. See record.py."""

import json

import numpy as np
import pandas as pd
from models import X, rows, three
from sklearn import preprocessing
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline


def numbers_and_texts(use, case) -> None:
    """Transformers:"""
    texts = ["The cat sat; the CAT ran.", "A naïve dog_2 ran, x y 42", "", "cat and dog and cat"]
    holes = [[1, np.nan], [2, 5], [np.nan, 7], [9, 5], [2, 1]]
    data = dict(X=X, rows=rows, texts=texts, more=[*texts, "new cat"], holes=holes)
    use(**data, three=three)
    interactions = preprocessing.PolynomialFeatures(3, interaction_only=True, include_bias=False)
    bigrams = CountVectorizer(ngram_range=(1, 2), binary=True, stop_words=["the"])
    for step, peer, training, later in [
        ("StandardScaler()", preprocessing.StandardScaler(), "X", "rows"),
        ("MinMaxScaler({ range: [-1, 3] })", preprocessing.MinMaxScaler((-1, 3)), "X", "rows"),
        ("PolynomialFeatures({ degree: 3 })", preprocessing.PolynomialFeatures(3), "X", "rows"),
        ("PolynomialFeatures({ degree: 3, interactionOnly: true, includeBias: false })", interactions, "X", "rows"),
        ("CountVectorizer()", CountVectorizer(), "texts", "more"),
        ("CountVectorizer({ ngramRange: [1, 2], binary: true, stopWords: ['the'] })", bigrams, "texts", "texts"),
        ("TfidfVectorizer()", TfidfVectorizer(), "texts", "more"),
        ("SimpleImputer()", SimpleImputer(), "holes", "holes"),
        ("SimpleImputer({ strategy: 'median' })", SimpleImputer(strategy="median"), "holes", "holes"),
        ("SimpleImputer({ strategy: 'mostFrequent' })", SimpleImputer(strategy="most_frequent"), "holes", "holes"),
        ("SimpleImputer({ strategy: 'constant' })", SimpleImputer(strategy="constant"), "holes", "holes"),
    ]:
        values = peer.fit(data[training]).transform(data[later])
        answer = {f"transform({later})": values, "features": peer.get_feature_names_out()}
        case(f"new {step}.fit({training})", answer)
    peer = preprocessing.LabelEncoder().fit(three)
    answer = {"classes": peer.classes_, "transform(three)": peer.transform(three)}
    answer["inverseTransform([2, 0])"] = peer.inverse_transform([2, 0])
    case("new LabelEncoder().fit(three)", answer)


def tables(use, case) -> None:
    """Transformers of tables:"""
    table = pd.DataFrame(
        {
            "age": [20, np.nan, 41, 35, 20, 64],
            "port": ["S", "C", np.nan, "S", "Q", "C"],
            "size": ["small", "large", "medium", "small", "small", "large"],
            "sex": ["m", "f", "f", "m", "f", "m"],
            "fare": [7.5, 80, 12, 9, 31, 5],
        }
    )
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), preprocessing.StandardScaler()), ["age"]),
        (preprocessing.OrdinalEncoder(categories=[["small", "medium", "large"]]), ["size"]),
        (preprocessing.OneHotEncoder(drop="if_binary"), ["sex"]),
        (
            make_pipeline(SimpleImputer(strategy="most_frequent"), preprocessing.OneHotEncoder()),
            ["port"],
        ),
        remainder="passthrough",
    )
    use(table=json.loads(table.to_json(orient="records")))
    encoded = preprocessing.OneHotEncoder().fit_transform(table[["port", "sex"]])
    case("new OneHotEncoder().fitTransform(table.map(({ port, sex }) => ({ port, sex })))", encoded)
    steps = [
        "[pipeline(new SimpleImputer(), new StandardScaler()), ['age']]",
        "[new OrdinalEncoder({ categories: [['small', 'medium', 'large']] }), ['size']]",
        "[new OneHotEncoder({ drop: 'ifBinary' }), ['sex']]",
        "[pipeline(new SimpleImputer({ strategy: 'mostFrequent' }), new OneHotEncoder()), ['port']]",
    ]
    answer = {"fitTransform(table)": columns.fit_transform(table)}
    names = [name.split("__")[1] for name in columns.get_feature_names_out()]
    answer["features.map((name) => name.replace('=', '_'))"] = names
    options = f"{{ transformers: [{', '.join(steps)}], remainder: 'passthrough' }}"
    case(f"new ColumnTransformer({options})", answer)


GROUPS = [numbers_and_texts, tables]
