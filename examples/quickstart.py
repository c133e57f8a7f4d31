"""From a messy CSV file with a rare class to a tuned, honestly scored and saved model, beside a default forest."""

from made_up_claims import made_up_claims
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

from safeds_lite import SklearnClassifier, Table, compare_models, evaluate_models, load_model

made_up_claims().to_csv("claims.csv", index=False)

claims = Table.from_csv_file("claims.csv")
data = claims.to_tabular_dataset("fraud", positive_class="yes", time_name="filed", extra_names="claim_id")
train, test = data.split_rows(0.75)
leaderboard = compare_models(train, metric="f2")
report = leaderboard.best.evaluate(test, by="channel")
print(leaderboard, report.summary, sep="\n\n", end="\n\n")
report.to_html_file("claims.html")
leaderboard.best.save("claims.model")


# For comparison, scikit-learn's forest, on the same rows cleaned by hand.
def cleaned(frame):
    amount = frame["amount"].str.replace("[$,]", "", regex=True).astype(float)
    return frame.assign(amount=amount, channel=frame["channel"].str.lower()).drop(columns="filed")


encoders = (OneHotEncoder(), ["channel", "shop_code"]), (TfidfVectorizer(token_pattern="[a-z]+"), "note")
columns = make_column_transformer(*encoders, remainder="passthrough", sparse_threshold=0)
forest = SklearnClassifier(make_pipeline(FunctionTransformer(cleaned), columns, RandomForestClassifier()))
models = {
    "best of the leaderboard": load_model("claims.model"),
    "forest, tuned threshold": forest.with_tuned_threshold("f2").fit(train),
    "default forest": forest.fit(train),
}
comparison = evaluate_models(test, models, metric="f2")
print(comparison, end="\n\n")
print("Wrote claims.csv, claims.model, and the report with its pictures to claims.html.")
