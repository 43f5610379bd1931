// Goes for the best prize, and for a cheaper one while it is losing.
// Ideas: work out what each number wins on average, less its cost.
// Does being careful pay? Luck is large here, so test with --matches 500.
import java.util.*;

public class Guesser {
    static final int GUESSES = 20; // only this many count for the score
    static final int CAREFUL_BELOW = -25; // dollars

    static String choose(Json view) {
        if (view.num("guesses") >= GUESSES) return "{\"type\": \"exit\"}";
        int number = view.num("score") < CAREFUL_BELOW ? 3 : 5;
        return "{\"type\": \"guess\", \"number\": " + number + "}";
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            Json snapshot = Json.parse(input.nextLine());
            System.out.println(choose(snapshot.get("view")));
        }
    }

    // ---------- A JSON reader, since Java has none. You need not read or change it. ----------
    // json.get("view") is an object in an object, and num, text, is and list read the other kinds of field.
    static class Json {
        private final Map<String, Json> fields = new HashMap<>();
        private final List<Json> items = new ArrayList<>();
        private String word = "";

        boolean has(String name) { return fields.containsKey(name); }
        Json get(String name) { return Objects.requireNonNull(fields.get(name), "No field " + name); }
        List<Json> list(String name) { return get(name).items; }
        String text(String name) { return get(name).word; }
        boolean is(String name) { return text(name).equals("true"); }
        double num(String name) { return get(name).num(); }
        double num() { return Double.parseDouble(word); }

        // The runner sends no spaces between values. Escapes in a text are left as they are.
        static Json parse(String line) { return new Json(line, new int[] {0}); }

        private Json(String line, int[] at) {
            int start = at[0]++;
            char first = line.charAt(start);
            if (first == '{' || first == '[') {
                while ("}]".indexOf(line.charAt(at[0])) < 0) {
                    if (line.charAt(at[0]) == ',') at[0]++;
                    Json item = new Json(line, at);
                    if (first == '[') items.add(item);
                    else { at[0]++; fields.put(item.word, new Json(line, at)); }
                }
                at[0]++;
            } else if (first == '"') {
                while (line.charAt(at[0]) != '"') at[0] += line.charAt(at[0]) == '\\' ? 2 : 1;
                word = line.substring(start + 1, at[0]++);
            } else {
                while (",}]".indexOf(line.charAt(at[0])) < 0) at[0]++;
                word = line.substring(start, at[0]);
            }
        }
    }
}
