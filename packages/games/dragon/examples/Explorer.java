// Flies to the nearest ripe egg. If it knows of none, it explores.
// Ideas: view.nests says when each egg ripens and hatches, so plan the best order.
// Breathe "fire" at hatchlings. Keep off the rock, which slows you down.
import java.util.*;

public class Explorer {
    static final int CELL = 40; // pixels. Cells are numbered row by row from the top left.
    static final int COLUMNS = 100;

    static int cellOf(Json thing) {
        return (int) (thing.num("y") / CELL) * COLUMNS + (int) (thing.num("x") / CELL);
    }

    static boolean isRock(String rock, int cell) {
        return (Character.digit(rock.charAt(cell / 4), 16) & (8 >> cell % 4)) != 0; // four cells to a hex digit
    }

    static boolean isUnseen(Json view, int cell) {
        int column = cell % COLUMNS / 4, row = cell / COLUMNS / 4; // a sector is 4 by 4 cells
        return ((int) view.list("explored").get(row).num("sectors") & (1 << column)) == 0;
    }

    // Breadth-first search: it tries the nearest cells first.
    static List<Integer> findPath(int start, Json view, String rock) {
        Set<Integer> ripe = new HashSet<>(), tried = new HashSet<>();
        for (Json thing : view.list("entities")) {
            if (!thing.text("kind").equals("egg")) continue;
            if (thing.is("ripe")) {
                ripe.add(cellOf(thing));
                continue;
            }
            // An unripe egg is poison, so the cells round it count as tried already.
            for (int down = -2; down <= 2; down++)
                for (int across = -2; across <= 2; across++) tried.add(cellOf(thing) + down * COLUMNS + across);
        }
        Queue<List<Integer>> paths = new ArrayDeque<>();
        paths.add(List.of(start));
        while (!paths.isEmpty()) {
            List<Integer> path = paths.remove();
            int cell = path.get(path.size() - 1);
            if (ripe.contains(cell) || (ripe.isEmpty() && isUnseen(view, cell))) return path;
            for (int step : new int[] {cell - 1, cell + 1, cell - COLUMNS, cell + COLUMNS}) {
                if (tried.contains(step) || isRock(rock, step)) continue;
                tried.add(step);
                List<Integer> longer = new ArrayList<>(path);
                longer.add(step);
                paths.add(longer);
            }
        }
        return List.of(start);
    }

    static List<String> steer(Json dragon, Json view, String rock) {
        List<Integer> path = findPath(cellOf(dragon), view, rock);
        int ahead = path.get(Math.min(2, path.size() - 1));
        double dx = (ahead % COLUMNS + 0.5) * CELL - dragon.num("x");
        double dy = (ahead / COLUMNS + 0.5) * CELL - dragon.num("y");
        List<String> keys = new ArrayList<>();
        if (Math.abs(dx) > CELL / 2) keys.add(dx < 0 ? "left" : "right");
        if (Math.abs(dy) > CELL / 2) keys.add(dy < 0 ? "up" : "down");
        return keys;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            Json snapshot = Json.parse(input.nextLine());
            Json view = snapshot.get("view");
            String rock = snapshot.get("stage").get("map").text("rock");
            List<String> keys = List.of();
            for (Json thing : view.list("entities")) {
                if (thing.has("seat") && thing.num("seat") == snapshot.num("seat")) keys = steer(thing, view, rock);
            }
            System.out.println(keys.isEmpty() ? "[]" : "[\"" + String.join("\", \"", keys) + "\"]");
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
